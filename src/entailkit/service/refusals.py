"""Every failure as a status and a JSON message that names the field and the fix."""

from __future__ import annotations

import traceback
from collections.abc import Mapping
from typing import Any

from starlette.responses import JSONResponse

from entailkit._runtime.progress import log
from entailkit.errors import InputError, LimitError, SetupError


class Refusal(Exception):
    def __init__(
        self,
        status: int,
        message: str,
        field: str | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(message)
        self.status, self.message, self.field, self.headers = status, message, field, headers

    def to_dict(self) -> dict[str, Any]:
        return {"error": self.message, "field": self.field}

    def response(self) -> JSONResponse:
        return JSONResponse(self.to_dict(), self.status, self.headers)


def as_refusal(error: Exception, field: str | None = None) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, InputError):
        return Refusal(413 if isinstance(error, LimitError) else 422, str(error), field)
    if isinstance(error, SetupError):
        return Refusal(500, str(error))
    # Only the frames are logged, since an error's message may quote the user's text.
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("A request failed with %s:\n%s", type(error).__name__, frames)
    return Refusal(500, f"entailkit failed on this request ({type(error).__name__}).")
