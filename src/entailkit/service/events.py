"""Long work tells of itself in events, the last of which holds its result."""

from __future__ import annotations

import json
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from typing import Any, TypeAlias

from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from entailkit.service.refusals import as_refusal

Event: TypeAlias = dict[str, Any]

LINES = "application/x-ndjson"


class _EventStream(StreamingResponse):
    def __init__(self, first: Event, rest: AsyncGenerator[Event]) -> None:
        self._rest = rest
        super().__init__(self._lines(first), media_type=LINES)

    async def _lines(self, first: Event) -> AsyncIterator[str]:
        yield json.dumps(first) + "\n"
        try:
            async for event in self._rest:
                yield json.dumps(event) + "\n"
        except Exception as error:  # The status has been sent.
            yield json.dumps({"event": "error", **as_refusal(error).to_dict()}) + "\n"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # The work gives back what it holds at once, even if the client leaves in mid-line.
        async with aclosing(self._rest):
            await self.stream_response(send)


async def reply(request: Request, events: AsyncGenerator[Event]) -> Response:
    """Each event as a line if the client asks for that, and else only the result."""
    event = await anext(events)  # Bad input fails here, while a status can still say so.
    if LINES in request.headers.get("accept", ""):
        return _EventStream(event, events)
    async for following in events:
        event = following
    return JSONResponse(event["result"])
