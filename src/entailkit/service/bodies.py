"""Reading a request's JSON or form into its schema."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import Request

from entailkit.errors import excerpt
from entailkit.service.refusals import Refusal
from entailkit.service.schemas import MAX_SOURCES

B = TypeVar("B", bound=BaseModel)

JSON, FORM = "application/json", "multipart/form-data"
_ALL_OF_IT = 2**31


class Upload(NamedTuple):
    """A text, or a file's bytes. The name is a label and tells the format: nothing is opened."""

    name: str | None
    content: str | bytes


class _FormInMemory(MultiPartParser):
    spool_max_size = _ALL_OF_IT  # A larger upload would be written to disk.


def media_type(request: Request) -> str:
    return request.headers.get("content-type", "").partition(";")[0].strip().lower()


@contextmanager
def _validating(schema: type[BaseModel]) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        problems = error.errors(include_input=False)
        # A misspelled field is both unknown and missing, and the first explains the second.
        first = min(problems, key=lambda problem: problem["type"] != "extra_forbidden")
        path = "".join(f"[{at}]" if isinstance(at, int) else f".{at}" for at in first["loc"])
        field = path.lstrip(".")[:100] or "body"
        missing = [
            str(problem["loc"][-1]) for problem in problems[:5] if problem["type"] == "missing"
        ]
        if first["type"] == "extra_forbidden":
            known = missing or (list(schema.model_fields) if len(first["loc"]) == 1 else [])
            fix = f"Remove it, or use one of: {', '.join(known)}." if known else "Remove it."
            reason = f"there is no field {excerpt(field)}. {fix}"
        elif first["type"] == "missing":
            reason = f"{field} is missing. Add it."
        else:
            reason = f"{field}: {first['msg']}. See /openapi.json for what it takes."
        raise Refusal(400 if first["type"] == "json_invalid" else 422, reason, field) from None


async def read_json(request: Request, schema: type[B]) -> B:
    if media_type(request) != JSON:
        raise Refusal(415, f"send the body as JSON, with Content-Type: {JSON}.", "Content-Type")
    with _validating(schema):
        return schema.model_validate_json((await request.body()).removeprefix(b"\xef\xbb\xbf"))


async def read_form(request: Request, schema: type[B]) -> tuple[B, dict[str, list[Upload]]]:
    """The checked form, and by field all that was sent, with the names of its files."""
    most = MAX_SOURCES + 10
    parser = _FormInMemory(
        request.headers, request.stream(), max_files=most, max_fields=most, max_part_size=_ALL_OF_IT
    )
    try:
        form = await parser.parse()
    except (MultiPartException, ValueError) as error:
        cause = getattr(error, "message", "It is broken.")
        raise Refusal(400, f"the form can't be read. {cause} Send it again.", "body") from None
    sent: dict[str, list[Upload]] = {}
    for key, value in form.multi_items():
        if isinstance(value, str):
            sent.setdefault(key, []).append(Upload(None, value))
        else:
            sent.setdefault(key, []).append(Upload(value.filename, await value.read()))
    await form.close()
    fields: dict[str, Any] = {}
    for key, uploads in sent.items():
        contents = [upload.content for upload in uploads]
        listed = key in schema.model_fields and schema.model_fields[key].annotation == list[bytes]
        fields[key] = contents if listed or len(contents) > 1 else contents[0]
    with _validating(schema):
        return schema.model_validate(fields), sent
