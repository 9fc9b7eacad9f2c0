"""The one way to the network. It obeys robots.txt and Retry-After, waits between requests, and stays on the site."""

import logging
import math
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from ssl import SSLContext
from urllib.parse import urljoin

import httpx
from protego import Protego

from ontobase.errors import Cause, SourceError
from ontobase.sources.secrets import Secrets, stand_in, with_parameters
from ontobase.sources.web import Halt, LimitReached, Manners, Refusal, Reply, Request, checked_url, shown_url, site_of

AGENT = "ontobase"
_REDIRECTS = (301, 302, 303, 307, 308)
_MOST_REDIRECTS = 10
_TRIES = {429: 5, 503: 4, 500: 2, 502: 3, 504: 3}
_LONGEST_WAIT = 300
_ROBOTS_BYTES = 512 * 1024  # RFC 9309 asks for at least 500 KiB.
_ROBOTS_LIFE = 24 * 3600
_SLOWEST_RATE = 50_000
"""A reply earns a second beyond its timeout for so many bytes. A large file arrives, and a trickle does not."""
_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


class _Dropped(SourceError):
    """The connection broke, which is worth another try."""


class Fetcher:
    """It keeps cookies for as long as it lives, and asks one thing at a time."""

    def __init__(self, manners: Manners | None = None) -> None:
        self.manners = manners or Manners()
        self.requests = 0
        """All that were sent: redirects, repeats and robots.txt too."""
        self.secrets = Secrets()
        """Requests and replies have their stand-ins. Only the wire has them as they are."""
        self._bytes = 0
        self._end = time.monotonic() + self.manners.max_time
        self._last: defaultdict[str, float] = defaultdict(lambda: -math.inf)
        self._not_before: defaultdict[str, float] = defaultdict(lambda: -math.inf)
        self._delays: dict[str, float] = {}
        self._robots: dict[str, tuple[float, Protego | SourceError]] = {}
        headers = {"User-Agent": f"{AGENT}/{version('ontobase')}", "Accept-Encoding": "gzip"}
        # No proxy can reach this machine's own servers.
        direct = dict.fromkeys(f"all://{host}" for host in _LOOPBACK)
        self._client = httpx.Client(headers=headers, verify=_trust(), mounts=direct, timeout=self.manners.timeout)

    def close(self) -> None:
        self._client.close()

    def delay(self, url: str) -> float:
        """The caller's, or the site's own where that is longer."""
        return max(self.manners.delay, self._delays.get(site_of(url), 0))

    def fetch(self, request: Request) -> Reply:
        """A successful reply, or else a `SourceError`."""
        try:
            reply = self._follow(self._revealed(request), self._allowed)
        except SourceError as error:
            error.detail = self.secrets.concealed(error.detail)
            error.args = error.cause, error.detail
            raise
        if not 200 <= reply.status < 300:
            raise Refusal(reply.status, _status(reply))
        return reply.edited(self.secrets.concealed) if self.secrets.are_given else reply

    def _revealed(self, request: Request) -> Request:
        body, reveal = request.body, self.secrets.revealed
        if body:
            text = reveal(f"&{body.decode('utf-8', 'surrogateescape')}", "urlencoded" in request.content_type)
            body = text[1:].encode("utf-8", "surrogateescape")
        return Request(reveal(request.url), body, request.content_type)

    def _follow(self, request: Request, send: Callable[[Request], Reply]) -> Reply:
        site = site_of(request.url)
        for _ in range(_MOST_REDIRECTS + 1):
            reply = send(Request(checked_url(request.url), request.body, request.content_type))
            if reply.status not in _REDIRECTS or "location" not in reply.headers:
                return reply
            target = reply.headers["location"]
            with suppress(ValueError):
                target = urljoin(reply.url, target)
            if site_of(target) != site:
                raise SourceError(Cause.UNREADABLE, f"it redirects to another host, {shown_url(target)[:200]}")
            request = Request(target, request.body, request.content_type) if reply.status > 303 else Request(target)
        raise SourceError(Cause.UNREADABLE, f"it redirects more than {_MOST_REDIRECTS} times")

    def _allowed(self, request: Request) -> Reply:
        address = urljoin(request.url, "/robots.txt")
        if address not in self._robots or time.monotonic() > self._robots[address][0]:
            self._robots[address] = time.monotonic() + _ROBOTS_LIFE, self._rules(address)
        rules = self._robots[address][1]
        if isinstance(rules, SourceError):
            raise SourceError(rules.cause, rules.detail)
        if not rules.can_fetch(request.url, AGENT):
            raise SourceError(Cause.LOCKED, "the site's robots.txt forbids fetching it")
        return self._insist(request, self.manners.reply_bytes)

    def _rules(self, address: str) -> Protego | SourceError:
        """As in RFC 9309, a robots.txt that is not there allows all, and one that cannot be reached forbids all."""
        try:
            reply = self._follow(Request(address), lambda request: self._insist(request, _ROBOTS_BYTES, cut=True))
            if reply.status >= 500:
                raise Refusal(reply.status, _status(reply))
        except LimitReached:
            raise
        except SourceError as error:
            return SourceError(Cause.UNREADABLE, f"the site's robots.txt cannot be read: {error.detail}")
        rules = Protego.parse(reply.body.decode("utf-8-sig", "replace") if reply.status < 300 else "")
        self._delays[site_of(address)] = rules.crawl_delay(AGENT) or 0
        return rules

    def _insist(self, request: Request, most: int, cut: bool = False) -> Reply:
        """Try again, ever more slowly, while the server is busy."""
        site, tries = site_of(request.url), 0
        while True:
            tries += 1
            try:
                reply = self._exchange(request, most, cut)
            except _Dropped:
                if tries > 2:
                    raise
                continue
            asked = _retry_after(reply) if reply.status in _TRIES else None
            is_last = tries >= _TRIES.get(reply.status, 1)
            if asked is not None or not is_last:
                self._not_before[site] = time.monotonic() + (2 ** (tries - 2) if asked is None else asked)
            if is_last and reply.status == HTTPStatus.TOO_MANY_REQUESTS:
                raise Halt(Cause.UNREADABLE, f"{_status(reply)}, {tries} times in a row")
            if is_last:
                return reply

    def _wait(self, url: str) -> None:
        manners, site = self.manners, site_of(url)
        if self.requests >= manners.max_requests:
            raise LimitReached(f"{manners.max_requests:,} requests")
        if self._bytes >= manners.max_bytes:
            raise LimitReached(f"{manners.max_bytes / 1e6:,.0f} MB")
        now = time.monotonic()
        wait = max(0, self._not_before[site] - now, self._last[site] + self.delay(url) - now)
        if wait > max(_LONGEST_WAIT, manners.delay):
            raise Halt(Cause.UNREADABLE, f"the site asks for a pause of {wait:,.0f} seconds; try again after that")
        if now + wait >= self._end:
            raise LimitReached(f"{manners.max_time:g} seconds")
        time.sleep(wait)

    def _exchange(self, request: Request, most: int, cut: bool) -> Reply:
        """A socket's timeout starts anew with each byte and does not cover the name's look-up, hence the thread."""
        self._wait(request.url)
        self.requests += 1
        transfer, begun = _Transfer(self._client, request, most, cut), time.monotonic()
        threading.Thread(target=transfer.run, name=AGENT, daemon=True).start()
        try:
            while (now := time.monotonic()) < begun + self.manners.timeout + len(transfer.body) / _SLOWEST_RATE:
                if now >= self._end:
                    raise LimitReached(f"{self.manners.max_time:g} seconds")
                with suppress(TimeoutError):
                    return transfer.reply.result(0.1)
            raise _late(self.manners.timeout)
        finally:
            transfer.is_wanted = False
            self._bytes += len(transfer.body)
            self._last[site_of(request.url)] = time.monotonic()


class _Transfer:
    def __init__(self, client: httpx.Client, request: Request, most: int, cut: bool) -> None:
        self._client, self._request, self._most, self._cut = client, request, most, cut
        self.body = bytearray()
        self.reply: Future[Reply] = Future()
        self.is_wanted = True

    def run(self) -> None:
        try:
            self.reply.set_result(self._receive())
        except httpx.TimeoutException:
            self.reply.set_exception(_late(self._client.timeout.read or 0))
        except (httpx.ReadError, httpx.WriteError, httpx.RemoteProtocolError) as error:
            self.reply.set_exception(_Dropped(Cause.UNREADABLE, f"the reply broke off: {error}"))
        except (httpx.HTTPError, httpx.InvalidURL, ValueError, OSError) as error:
            self.reply.set_exception(SourceError(Cause.UNREADABLE, f"it cannot be fetched: {error}"))
        except Exception as error:
            self.reply.set_exception(error)

    def _too_large(self) -> SourceError:
        return SourceError(Cause.TOO_LARGE, f"it is larger than {self._most // 1_000_000} MB")

    def _receive(self) -> Reply:
        request = self._request
        method, headers = ("GET", {}) if request.body is None else ("POST", {"Content-Type": request.content_type})
        with self._client.stream(method, request.url, content=request.body, headers=headers) as response:
            # Compression upon compression can swell without bound within one piece.
            if "," in (coding := response.headers.get("content-encoding", "")) or coding.lower() in ("br", "zstd"):
                raise SourceError(Cause.UNSUPPORTED, f"it is compressed as {coding}, which was not asked for")
            stated = response.headers.get("content-length", "")
            if stated.isdecimal() and int(stated) > self._most and not self._cut:
                raise self._too_large()
            for piece in response.iter_bytes():
                self.body += piece
                if len(self.body) > self._most or not self.is_wanted:
                    break
        if len(self.body) <= self._most:
            return Reply(request.url, response.status_code, dict(response.headers), bytes(self.body))
        if not self._cut:
            raise self._too_large()
        return Reply(request.url, response.status_code, dict(response.headers), bytes(self.body).rpartition(b"\n")[0])


def _without_secrets(record: logging.LogRecord) -> bool:
    """The client logs addresses and headers. What it logs of the program's other requests stays as it is."""
    if threading.current_thread().name == AGENT:
        text = with_parameters(record.getMessage(), lambda name, value: stand_in(name, value) or value)
        record.msg, record.args = text, ()
    return True


for _logger in ("httpx", "httpcore.http11"):
    logging.getLogger(_logger).addFilter(_without_secrets)


@cache
def _trust() -> SSLContext:
    """Loading the certificates takes longer than a small page does."""
    return httpx.create_ssl_context()


def _late(seconds: float) -> SourceError:
    return SourceError(Cause.UNREADABLE, f"the server's reply did not arrive within {seconds:g} seconds")


def _status(reply: Reply) -> str:
    return f"the server answers {reply.status} {httpx.codes.get_reason_phrase(reply.status)}".strip()


def _retry_after(reply: Reply) -> float | None:
    """Seconds, or a date. That counts from the server's own clock, which may differ from ours."""
    text = reply.headers.get("retry-after", "").strip()
    if text.replace(".", "", 1).isdecimal():
        return float(text)
    when, now = parsedate_tz(text), parsedate_tz(reply.headers.get("date", ""))
    with suppress(ValueError, OverflowError):
        return max(0, mktime_tz(when) - (mktime_tz(now) if now else time.time())) if when else None
    return None
