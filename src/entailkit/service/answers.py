"""`/v1/verify`."""

from __future__ import annotations

from collections.abc import AsyncGenerator, Sequence
from dataclasses import replace
from functools import partial

from starlette.requests import Request
from starlette.responses import Response

from entailkit.documents import ClaimStream, index_sources
from entailkit.documents.formats import Source, source_from_bytes, source_from_text
from entailkit.documents.formats.limits import check_length
from entailkit.errors import InputError
from entailkit.report.claim_page import source_data
from entailkit.service.bodies import FORM, Upload, media_type, read_form, read_json
from entailkit.service.engine import Engine
from entailkit.service.events import Event, reply
from entailkit.service.pairs import caution_of
from entailkit.service.refusals import as_refusal
from entailkit.service.schemas import VerifyForm, VerifyRequest


def _read(upload: Upload, unnamed: str, encoding: str | None) -> Source:
    if isinstance(upload.content, str):
        return source_from_text(upload.content, upload.name or unnamed)
    return source_from_bytes(upload.content, upload.name or unnamed, encoding)


async def read_uploads(
    engine: Engine, uploads: Sequence[Upload], encoding: str | None, field: str
) -> list[Source]:
    """The sources, each under a name of its own."""
    sources: dict[str, Source] = {}
    size = 0
    for number, upload in enumerate(uploads, 1):
        try:
            source = await engine.step(_read, upload, f"source {number}", encoding)
            check_length(size := size + len(source.text), "the sources together")
        except InputError as error:
            raise as_refusal(error, f"{field}[{number - 1}]") from None
        while source.name in sources:
            source = replace(source, name=f"{source.name} ({number})")
        sources[source.name] = source
    return list(sources.values())


async def _open(engine: Engine, request: Request) -> tuple[ClaimStream, list[Source]]:
    body: VerifyForm | VerifyRequest
    if media_type(request) == FORM:
        body, sent = await read_form(request, VerifyForm)
        answer, uploads, encoding = sent["answer"][0], sent["sources"], body.encoding
    else:
        body = await read_json(request, VerifyRequest)
        answer, encoding = Upload(None, body.answer), None
        uploads = [Upload(source.name, source.text) for source in body.sources]
    caution_of(engine.verifying, body)
    options = body.model_dump(include={"question", "strict", "min_confidence"})
    sources = await read_uploads(engine, uploads, encoding, field := "sources")
    try:
        indexes = await engine.step(index_sources, sources)
        read = await engine.step(_read, answer, field := "answer", encoding)
        if not read.text.strip():
            raise InputError("the answer is empty. Give the text to check.")
        open_stream = partial(ClaimStream, read, indexes, model=engine.verifying, **options)
        return await engine.step(open_stream), sources
    except InputError as error:
        raise as_refusal(error, field) from None


async def _events(engine: Engine, request: Request) -> AsyncGenerator[Event]:
    async with engine.documents:
        stream, sources = await _open(engine, request)
        yield {
            "event": "start",
            "answer": stream.answer.text,
            "sources": list(map(source_data, sources)),
            "claims": [{"text": c.text, "start": c.start, "end": c.end} for c in stream.candidates],
            "skipped": [skipped.to_dict() for skipped in stream.skipped],
            "notices": list(stream.notices),
        }
        claims = iter(stream)
        for number in range(len(stream)):
            claim = await engine.step(next, claims)
            yield {"event": "claim", "number": number, "claim": claim.to_dict()}
    yield {"event": "result", "result": stream.result().to_dict()}


async def verify(request: Request) -> Response:
    """Check each claim of an answer, as `entailkit verify --json` does.

    With `Accept: application/x-ndjson`, each claim is sent as soon as it is decided.
    """
    return await reply(request, _events(request.app.state.engine, request))
