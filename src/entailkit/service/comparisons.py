"""`/v1/conflicts` and `/v1/diff`."""

from __future__ import annotations

import time
from collections.abc import AsyncGenerator, Iterator
from functools import partial

from starlette.requests import Request
from starlette.responses import Response

from entailkit.documents.comparison.changes import ChangeSearch
from entailkit.documents.comparison.conflicts import ConflictSearch
from entailkit.errors import InputError
from entailkit.service import schemas
from entailkit.service.answers import read_uploads
from entailkit.service.bodies import FORM, Upload, media_type, read_form, read_json
from entailkit.service.engine import Engine
from entailkit.service.events import Event, reply
from entailkit.service.refusals import Refusal, as_refusal

_STEP_SECONDS = 0.25


async def _conflict_search(engine: Engine, request: Request) -> ConflictSearch:
    if media_type(request) == FORM:
        form, sent = await read_form(request, schemas.ConflictsForm)
        uploads, strict, encoding = sent["sources"], form.strict, form.encoding
    else:
        body = await read_json(request, schemas.ConflictsRequest)
        uploads = [Upload(source.name, source.text) for source in body.sources]
        strict, encoding = body.strict, None
    sources = await read_uploads(engine, uploads, encoding, "sources")
    return await engine.step(partial(ConflictSearch, sources, model=engine.model, strict=strict))


async def _change_search(engine: Engine, request: Request) -> ChangeSearch:
    if media_type(request) == FORM:
        form, sent = await read_form(request, schemas.DiffForm)
        uploads, strict, encoding = (sent["old"][0], sent["new"][0]), form.strict, form.encoding
    else:
        body = await read_json(request, schemas.DiffRequest)
        uploads = Upload(body.old.name, body.old.text), Upload(body.new.name, body.new.text)
        strict, encoding = body.strict, None
    versions = []
    for field, upload in zip(("old", "new"), uploads, strict=True):
        named = upload._replace(name=upload.name or field)
        try:
            versions += await read_uploads(engine, [named], encoding, field)
        except Refusal as refusal:
            refusal.field = field
            raise
    return await engine.step(partial(ChangeSearch, *versions, model=engine.model, strict=strict))


def _advance(steps: Iterator[int], total: int) -> int:
    """Work for a moment, and say how many pairs are done."""
    deadline = time.monotonic() + _STEP_SECONDS
    return next((done for done in steps if time.monotonic() > deadline), total)


async def _events(request: Request, field: str) -> AsyncGenerator[Event]:
    engine: Engine = request.app.state.engine
    async with engine.documents:
        search: ConflictSearch | ChangeSearch
        try:
            opening = _conflict_search if field == "sources" else _change_search
            search = await opening(engine, request)
        except InputError as error:
            raise as_refusal(error, field) from None
        steps, done, total = iter(search), 0, len(search)
        while done < total:
            yield {"event": "progress", "done": done, "total": total}
            done = await engine.step(_advance, steps, total)
        result = await engine.step(lambda: search.result().to_dict())
    yield {"event": "result", "result": result}


async def conflicts(request: Request) -> Response:
    """Find the statements that cannot both hold, as `entailkit conflicts --json` does."""
    return await reply(request, _events(request, "sources"))


async def diff(request: Request) -> Response:
    """Say what a new version changes, as `entailkit diff --json` does."""
    return await reply(request, _events(request, "old"))
