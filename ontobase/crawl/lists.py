"""Follows lists from page to page, and keeps all that was found."""

import gc
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import pairwise

from ontobase.crawl.addresses import path_of
from ontobase.crawl.folding import Folder, Key, usual_links
from ontobase.crawl.forms import Values
from ontobase.crawl.notices import Notices
from ontobase.crawl.page import Step, WebPage
from ontobase.crawl.paging import Place, Turn, next_page
from ontobase.crawl.results import FULL, Results, Row
from ontobase.crawl.rows import RowReader
from ontobase.crawl.supply import Supply
from ontobase.crawl.wording import has, plain
from ontobase.errors import Cause, SourceError
from ontobase.sources.web import Halt

_MOST_STALE_PAGES = 3
_ROUGHLY = 0.9
_MOST_REPEATS = 0.2


@dataclass(eq=False)
class Listing:
    """The pages of one list, as far as they have been read."""

    first: Step
    pages: list[Results] = field(default_factory=list)
    turn: Turn | None = None
    chosen: Values = field(default_factory=dict)
    """The choices that set it apart from other lists."""
    failure: SourceError | None = None
    is_trial: bool = False
    """Whether it was asked only to see what the form accepts, so that a refusal is no failure."""
    doubt: str = ""
    """Why its pages may not all have been reached."""
    repeats: bool = False
    stale: int = 0
    """How many of its last pages gave nothing new."""
    texts: set[object] = field(default_factory=set)
    keys: tuple[object, dict[Key, Row]] = field(default_factory=lambda: (None, {}))

    @property
    def notices(self) -> Notices:
        return self.pages[0].notices if self.pages else Notices()

    @property
    def has_rows(self) -> bool:
        return any(page.rows for page in self.pages)

    @property
    def rows(self) -> list[Row]:
        return [row for page in self.pages for row in page.rows]

    @property
    def goes_on(self) -> bool:
        return bool(self.turn and self.turn.step)

    @property
    def was_cut_off(self) -> bool:
        """Whether it was resumed from a WARC file and broke off there, as it does when its session has ended."""
        fresh = [page for page in self.pages if not page.is_kept]
        is_resumed = len(fresh) < len(self.pages)
        return is_resumed and (
            (len(fresh) == 1 and (not fresh[0].rows or self.repeats)) or (not fresh and bool(self.failure))
        )

    @property
    def missed(self) -> int:
        return sum(page.missed for page in self.pages)

    @property
    def total(self) -> int | None:
        """As its last page has it, since some sites count only as far as they have looked."""
        stated = [page.notices.total for page in self.pages if page.rows or page is self.pages[0]]
        return max(filter(None, stated), default=None)


class Lists:
    def __init__(self, supply: Supply, reader: RowReader, may_post: bool) -> None:
        self.supply, self.reader, self.may_post = supply, reader, may_post
        self.folder = Folder()
        self.listings: list[Listing] = []
        self.last_page: WebPage | None = None
        self._disowned: set[Results] = set()
        self._owners: dict[str, str] = {}

    def open(self, step: Step) -> Listing:
        listing = Listing(step)
        self.listings.append(listing)
        self._add_page(listing, step, is_fresh=False)
        return listing

    def restart(self, listing: Listing, step: Step) -> None:
        """From the site, and not from the WARC file."""
        listing.first, listing.pages, listing.texts, listing.failure = step, [], set(), None
        listing.keys, listing.stale, listing.doubt, listing.repeats = (None, {}), 0, "", False
        self._add_page(listing, step, is_fresh=True)

    def finish(self, listing: Listing, is_fresh: bool = False, offline: bool = False) -> None:
        """`offline` goes only as far as the WARC file does."""
        while listing.turn and listing.turn.step:
            step = self._named(listing.turn.step, listing)
            if offline and not (listing.pages[-1].is_kept and self.supply.has_kept(step)):
                return
            self._add_page(listing, step, is_fresh)

    def keys(self, listing: Listing) -> dict[Key, Row]:
        state = self.folder.version, len(listing.pages), self.reader.lessons
        if listing.keys[0] != state:
            listing.keys = state, self.folder.keys(listing.pages, listing.total)
        return listing.keys[1]

    def size(self, listing: Listing) -> int:
        return len(self.keys(listing)) + listing.missed

    def records(self, listings: Iterable[Listing]) -> dict[Key, Row]:
        found: dict[Key, Row] = {}
        for listing in listings:
            for key, row in self.keys(listing).items():
                if key not in found or (found[key].is_whole_page and not row.is_whole_page):
                    found[key] = row
        return found

    def unsure_folds(self) -> int:
        """How many rows were taken for repeats by their text alone, where a repeat was not to be expected."""
        count, asked = 0, dict[Key, Values]()
        for listing in self.listings:
            keys = [key for key in self.keys(listing) if key.is_by_text]
            texts = [[row.text for row in page.rows] for page in listing.pages]
            # A page that loads more shows its earlier rows again.
            fresh = {
                tuple(own): page.rows
                for page, own, later in zip(listing.pages, texts, [*texts[1:], []], strict=False)
                if later[: len(own)] != own
            }
            if listing.total != self.size(listing):
                count += max(
                    0, sum(self.folder.key(row).is_by_text for rows in fresh.values() for row in rows) - len(keys)
                )
            for key in keys:
                first = asked.setdefault(key, listing.chosen)
                count += any(first.get(name, values) != values for name, values in listing.chosen.items())
        return count

    def shortfall(self, listing: Listing) -> str:
        """How a finished list falls short of what it says of itself."""
        size, total, said = self.size(listing), listing.total, listing.notices
        if total and size < total * (_ROUGHLY if said.is_rough else 1):
            return f"the site counts {total:,} records, and showed {size:,}"
        if said.floor >= size and said.floor:
            return f"the site counts more than {said.floor:,} records, and showed {size:,}"
        if said.is_capped and size != total and size >= _ROUGHLY * (said.cap or 0):
            return f"the site says that it withholds records, after {size:,}"
        if size != total and said.pages and len(listing.pages) < said.pages:
            return f"the site counts {said.pages:,} pages, and a way was found to {len(listing.pages):,}"
        return "" if size == total else listing.doubt or _gap_in(listing) or self._disorder(listing)

    def _disorder(self, listing: Listing) -> str:
        """Where the order changes from one request to the next, as many rows are missed as come twice."""
        pages = [{(row.text, self.folder.key(row)) for row in page.rows} for page in listing.pages]
        # A page that loads more shows its earlier rows again, and a promoted row stands on most pages.
        pages = [own for own, later in pairwise([*pages, set()]) if not own <= later]
        counts = Counter(key for own in pages for key in own)
        repeats = sum(count - 1 for count in counts.values() if count < len(pages))
        is_shuffled = repeats > max(FULL, _MOST_REPEATS * len(counts)) and not listing.repeats
        return f"{repeats:,} rows came again on later pages, so the order may have changed" if is_shuffled else ""

    def read_again(self, pages: Iterable[Results]) -> None:
        for results in pages:
            if results not in self._disowned:
                self.reader.read(results, results.web_page())
                self.folder.learn(results, None)
        self.folder.version += 1

    def disown(self, listing: Listing) -> None:
        """Its page only leads to the records, whatever was read from it."""
        for results in listing.pages:
            results.rows, results.missed, results.outcome.warnings = [], 0, []
            self._disowned.add(results)
        self.folder.version += 1

    def _named(self, step: Step, listing: Listing) -> Step:
        """Where the site remembers the query or the page, one address stands for several pages."""
        owner = f"{listing.first.name} {len(listing.pages)}"
        if self._owners.setdefault(step.name, owner) == owner and step.name != listing.first.name:
            return step
        mark = blake2b(owner.encode(), digest_size=4).hexdigest()
        return Step(step.request, f"{step.name}{'&' if '#' in step.name else '#'}{mark}")

    def _add_page(self, listing: Listing, step: Step, is_fresh: bool) -> None:
        try:
            results, page = self._read(step, is_fresh)
        except Halt:
            raise
        except SourceError as error:
            listing.turn = None
            self._fail(listing, error, step)
            return
        rows_before = len(listing.texts) + listing.missed
        self.folder.learn(results, rows_before)
        listing.pages.append(results)
        self.last_page, listing.turn = None if results.is_kept else page, None
        if self._is_worth_turning(listing, results):
            self._find_turn(listing, page)

    def _read(self, step: Step, is_fresh: bool) -> tuple[Results, WebPage]:
        gc.collect(0)  # Blocks and their parents refer to each other, so only this frees the last page's document.
        reply, is_kept = self.supply.fetch(step, is_fresh)
        results, lessons = Results(step.name, reply, is_kept), self.reader.lessons
        page = results.web_page()
        self.reader.read(results, page)
        if not results.rows and results.notices.breakdown and not results.notices.is_empty:
            raise SourceError(Cause.UNREADABLE, f"the site says {results.notices.breakdown!r}")
        if not results.is_list and _is_login(page, step):
            raise SourceError(Cause.LOCKED, "it redirects to a page that asks to log in")
        if not is_kept:
            self.supply.keep(step.name, reply)
        if self.reader.lessons > lessons:
            self.read_again(one for listing in self.listings for one in listing.pages if len(one.rows) < FULL)
        return results, page

    def _fail(self, listing: Listing, error: SourceError, step: Step) -> None:
        """Some sites always offer a next page, and answer that there is none."""
        if error.cause is Cause.MISSING and listing.pages and not self.shortfall(listing):
            is_short = len(listing.pages[-1].rows) < len(listing.pages[0].rows)
            listing.doubt = "" if is_short else "the next page was not found"
        else:
            listing.failure = error
            error.source = step.name

    def _is_worth_turning(self, listing: Listing, results: Results) -> bool:
        texts = {(row.text, self.folder.key(row)) for row in results.rows}
        is_new = bool({text for text, _ in texts} - listing.texts) or not texts <= self._seen(listing)
        listing.texts |= {text for text, _ in texts}
        listing.stale = 0 if is_new else listing.stale + 1
        earlier = [[row.text for row in page.rows] for page in listing.pages[:-1]] if texts and not is_new else []
        listing.repeats = [row.text for row in results.rows] in earlier
        if listing.repeats and len(listing.pages) == 2:
            listing.doubt = "the second page only repeats the first"
        elif listing.repeats and earlier[-1] != earlier[0] == [row.text for row in results.rows]:
            is_amid = len(earlier[-1]) >= len(earlier[0])
            listing.doubt = f"{results.name} leads back to the first page" if is_amid else ""
        if listing.stale >= _MOST_STALE_PAGES and texts:
            listing.doubt = f"{_MOST_STALE_PAGES} pages in a row gave nothing new"
        if not texts and len(listing.pages) > 1 and (results.needs_script or results.notices.complaint):
            listing.doubt = f"{results.name} gave no results"
        is_over = listing.repeats or (not texts and results.notices.is_empty)
        return not is_over and listing.stale < _MOST_STALE_PAGES

    def _seen(self, listing: Listing) -> set[tuple[str, Key]]:
        return {(row.text, self.folder.key(row)) for page in listing.pages[:-1] for row in page.rows}

    def _find_turn(self, listing: Listing, page: WebPage) -> None:
        rows = sum(len(one.rows) + one.missed for one in listing.pages)
        turn = next_page(page, Place(len(listing.pages), rows, self.reader.things, usual_links(listing.pages[-1].rows)))
        if turn and turn.step and turn.step.request.body is not None and not self.may_post:
            turn = Turn(obstacle="the next page is behind a POST form; give --post to submit it")
        listing.turn = turn
        listing.doubt = turn.obstacle if turn else ""


def _gap_in(listing: Listing) -> str:
    """A page that was offered after a full one, and has no rows without saying so.

    Where a site offers a next page whatever comes, the empty ones at the end are no gap.
    """
    pages, full = listing.pages, len(listing.pages[0].rows) if listing.pages else 0
    for at, (before, page) in enumerate(pairwise(pages), 1):
        is_blank = 0 < full <= len(before.rows) and not (page.rows or page.notices.is_empty)
        if is_blank and (page is pages[-1] or any(one.rows for one in pages[at:])):
            return f"{page.name} gave no results"
    return ""


def _is_login(page: WebPage, step: Step) -> bool:
    """Whether a request was sent on to another address, which asks for a password."""
    is_moved = path_of(page.url).rstrip("/") != path_of(step.request.url).rstrip("/")
    return (
        is_moved and has(plain(path_of(page.url)), "logging in") and bool(page.tree.css_first("input[type=password i]"))
    )
