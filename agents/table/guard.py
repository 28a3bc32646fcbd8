"""Keeping other sites out. Any page that the user visits can send requests to their machine."""

import contextlib
import ipaddress
import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

FORBIDDEN = 403
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def address_of(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    with contextlib.suppress(ValueError):
        return ipaddress.ip_address(host)
    return None


def is_loopback(host: str) -> bool:
    address = address_of(host)
    return address.is_loopback if address else host == "localhost"


def serves_all(host: str) -> bool:
    return bool((address := address_of(host)) and address.is_unspecified)


class Guard:
    """Refuses a request whose Host is not ours, or that another site's page has sent."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self.app, self.host = app, host.lower()

    def is_ours(self, header: str) -> bool:
        """A site can point its name at us, but not a bare address. A tunnel changes the port."""
        try:
            named = urlsplit(f"//{header}").hostname or ""
        except ValueError:
            return False
        if serves_all(self.host):
            machine = socket.gethostname().lower()
            return bool(address_of(named)) or named in ("localhost", machine, f"{machine}.local")
        return named == self.host or is_loopback(named)

    def objection(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        if not self.is_ours(host):
            return "this table does not answer to that Host."
        following_a_link = headers.get("sec-fetch-mode") == "navigate" and scope["path"] == "/"
        from_elsewhere = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        origin = headers.get("origin", f"http://{host}")
        if origin != f"http://{host}" or (from_elsewhere and not following_a_link):
            return "this table takes no requests from other sites."
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        objection = self.objection(scope) if scope["type"] == "http" else None
        respond = JSONResponse({"error": objection}, FORBIDDEN) if objection else self.app
        await respond(scope, receive, send_with_headers)
