"""What a request must pass before any route sees it, and what stops it if its client leaves."""

from __future__ import annotations

import asyncio
import ipaddress
import re
import secrets
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from entailkit.errors import excerpt
from entailkit.service.refusals import Refusal, as_refusal

BODY_SECONDS = 60
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "connect-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d+)?")


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    return host == "localhost" or bool((address := _address(host)) and address.is_loopback)


@dataclass(frozen=True)
class Access:
    """`host` is where the service listens, and `names` what else clients may call it."""

    host: str = "127.0.0.1"
    names: tuple[str, ...] = ()
    token: str | None = None

    def answers_to(self, name: str) -> bool:
        # Another site can point its own name at this machine, but it can't own an address.
        by_address = not is_loopback(self.host) and _address(name) is not None
        return by_address or is_loopback(name) or name in map(str.lower, (self.host, *self.names))

    def check(self, headers: Headers, needs_token: bool) -> None:
        host = headers.get("host", "").lower()
        if not (named := _HOST.fullmatch(host)) or not self.answers_to(named[1] or named[2]):
            fix = "Call it as localhost, or start it with --allow-host and that name."
            raise Refusal(400, f"the service is not called {excerpt(host)}. {fix}", "Host")
        if headers.get("origin", f"http://{host}").lower().partition("://")[2] != host:
            reason = "pages of another origin may not call the service. Call it from a server."
            raise Refusal(403, reason, "Origin")
        if self.token and needs_token:
            scheme, _, given = headers.get("authorization", "").partition(" ")
            right = secrets.compare_digest(given.strip().encode(), self.token.encode())
            if scheme.lower() != "bearer" or not right:
                reason = "the token is missing or wrong. Send it as Authorization: Bearer TOKEN."
                raise Refusal(401, reason, "Authorization", {"WWW-Authenticate": "Bearer"})


@dataclass(frozen=True)
class Queue:
    """How many requests of one kind are held at once, and how large each may be."""

    name: str
    places: int
    megabytes: int


async def _read_body(headers: Headers, receive: Receive, megabytes: int) -> bytes | None:
    """None if the client left."""
    limit, body = megabytes * 10**6, bytearray()
    too_large = Refusal(413, f"the body is over {megabytes} MB. Send less at once.", "body")
    if int(headers.get("content-length", 0)) > limit:
        raise too_large
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                if len(body) > limit:
                    raise too_large
                if not message.get("more_body"):
                    return bytes(body)
    except TimeoutError:
        reason = f"the body took over {BODY_SECONDS} seconds to arrive. Send it again."
        raise Refusal(408, reason, "body", {"Connection": "close"}) from None
    return None


class Guard:
    """`queues` gives the queue of each path that takes a body. `held` counts their requests."""

    def __init__(
        self, app: ASGIApp, access: Access, queues: Mapping[str, Queue], held: Counter[str]
    ) -> None:
        self.app, self.access, self.queues, self.held = app, access, queues, held

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = False

        async def send_with_headers(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        try:
            headers = Headers(scope=scope)
            self.access.check(headers, needs_token=scope["path"].startswith("/v1/"))
            if scope["method"] == "POST" and (queue := self.queues.get(scope["path"])):
                await self._queued(queue, headers, scope, receive, send_with_headers)
            else:
                await self.app(scope, receive, send_with_headers)
        except Exception as error:
            refusal = as_refusal(error)
            if not started:
                await refusal.response()(scope, receive, send_with_headers)

    async def _queued(
        self, queue: Queue, headers: Headers, scope: Scope, receive: Receive, send: Send
    ) -> None:
        if self.held[queue.name] >= queue.places:
            reason = "the service is busy. Try again in a moment."
            raise Refusal(503, reason, None, {"Retry-After": "1"})
        self.held[queue.name] += 1
        try:
            if (body := await _read_body(headers, receive, queue.megabytes)) is not None:
                await self._until_the_client_leaves(body, scope, receive, send)
        finally:
            self.held[queue.name] -= 1

    async def _until_the_client_leaves(
        self, body: bytes, scope: Scope, receive: Receive, send: Send
    ) -> None:
        messages: asyncio.Queue[Message] = asyncio.Queue()
        messages.put_nowait({"type": "http.request", "body": body})
        work = asyncio.ensure_future(self.app(scope, messages.get, send))
        # Once the body is read, the only message that can come is that the client has gone.
        gone = asyncio.ensure_future(receive())
        try:
            await asyncio.wait([work, gone], return_when=asyncio.FIRST_COMPLETED)
            if work.done():
                work.result()
        finally:
            gone.cancel()
            if work.cancel():
                await asyncio.wait([work])
