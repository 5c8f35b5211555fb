"""What every answer carries, what a stranger gets, and which posts come from another site."""

import logging
import traceback
from urllib.parse import urlsplit

from aiohttp import hdrs, web

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    # With `no-referrer`, a form's own post would carry `Origin: null`.
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Robots-Tag": "noindex",
    "Server": "aoe-tui",
}
_FIXED_DATE = "Thu, 01 Jan 1970 00:00:00 GMT"
_NOT_FOUND = "Not found. Ask your GM for a link.\n見つかりません。リンクはGMに確認してください。\n"
"""It cannot follow the request's language, since everyone has to get the same bytes."""

_log = logging.getLogger("aoe_tui.web")


def not_found() -> web.Response:
    """Return the one answer to every bad token, unknown path and malformed request."""
    response = web.Response(status=404, text=_NOT_FOUND, headers={**HEADERS, "Date": _FIXED_DATE})
    response.force_close()
    return response


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    """Put the guarding headers on a response that is about to be sent."""
    response.headers.update(HEADERS)


def is_cross_site(request: web.Request, public_url: str | None) -> bool:
    """Return whether the browser says that another site sent this request.

    Over plain HTTP it sends only `Origin`. A script sends neither header, and needs only its nonce.
    """
    if request.headers.get("Sec-Fetch-Site", "same-origin") not in ("same-origin", "none"):
        return True
    own_origins = [f"http://{request.headers.get(hdrs.HOST)}".lower()]
    if public_url:
        own_origins.append(f"https://{urlsplit(public_url).netloc}".lower().removesuffix(":443"))
    origin = request.headers.get(hdrs.ORIGIN)
    return origin is not None and origin.lower() not in own_origins


def report(error: BaseException) -> None:
    """Log where an unexpected error came from. Its text is left out, since it may hold a token."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    _log.error("%s in the seats' server:\n%s", type(error).__name__, frames)
