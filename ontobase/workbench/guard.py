"""Who may speak to the workbench, and what its pages may do."""

import re

from flask import Response, abort, request

_LOOPBACK = re.compile(r"(?:localhost|127\.0\.0\.1|\[::1\])(?::\d{1,5})?", re.IGNORECASE)
"""With any port, as a tunnel may give it another."""
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
)
"""The last two make the browser refuse any text as markup, whatever a script of ours might try."""
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def refuse_strangers() -> None:
    """A web site can point a name of its own at this machine, or have the browser send a request here."""
    host = request.headers.get("Host", "")
    if not _LOOPBACK.fullmatch(host):
        abort(403, "the workbench answers only to the names localhost and 127.0.0.1")
    is_foreign = request.headers.get("Origin", f"http://{host}") != f"http://{host}"
    # A picture or a link sends no Origin. A link to the front page is harmless.
    is_linked = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin") and request.path != "/"
    if is_foreign or is_linked:
        abort(403, "the workbench takes no requests from other web pages")


def restrict(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
