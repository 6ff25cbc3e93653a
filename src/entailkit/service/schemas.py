"""The bodies of requests, and the shapes of replies as OpenAPI describes them."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator, model_validator

from entailkit.documents.results import Part, Passage, Skipped
from entailkit.recognizers.verdict import Basis, Level, Step

MAX_PAIRS, MAX_SOURCES = 10_000, 1_000


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Cautions(_Body):
    strict: bool = Field(False, description="Give entailment or contradiction only by proof.")
    min_confidence: Annotated[float, Field(ge=0, le=1)] | None = Field(
        None, description="Mark a less probable verdict as uncertain."
    )


class CheckRequest(Cautions):
    premise: str
    hypothesis: str
    explain: bool = False


class Pair(_Body):
    premise: str
    hypothesis: str
    id: str | int | None = None

    @model_validator(mode="before")
    @classmethod
    def _two_texts(cls, given: Any) -> Any:
        listed = isinstance(given, list) and len(given) == 2
        return {"premise": given[0], "hypothesis": given[1]} if listed else given


class PredictRequest(Cautions):
    """The list of pairs may also be sent alone, and a pair as a list of two texts."""

    pairs: list[Pair] = Field(max_length=MAX_PAIRS)
    explain: bool = False

    @model_validator(mode="before")
    @classmethod
    def _bare_list(cls, given: Any) -> Any:
        return {"pairs": given} if isinstance(given, list) else given


class NamedText(_Body):
    name: str | None = Field(None, max_length=300, description="Its suffix gives the format.")
    text: str


class VerifyRequest(Cautions):
    answer: str
    sources: list[NamedText] = Field(min_length=1, max_length=MAX_SOURCES)
    question: str | None = None

    @field_validator("sources", mode="before")
    @classmethod
    def _bare_texts(cls, given: Any) -> Any:
        if not isinstance(given, list):
            return given
        return [{"text": each} if isinstance(each, str) else each for each in given]


class VerifyForm(Cautions):
    """`answer` and each of `sources` is a file or a text."""

    model_config = ConfigDict(strict=False)

    answer: bytes
    sources: list[bytes] = Field(min_length=1, max_length=MAX_SOURCES)
    question: str | None = None
    encoding: str | None = Field(None, description="Of the files, if it is not UTF-8.")


def _named(given: Any) -> Any:
    return {"text": given} if isinstance(given, str) else given


_Document = Annotated[NamedText, BeforeValidator(_named, json_schema_input_type=NamedText | str)]


class _Comparing(_Body):
    strict: bool = Field(False, description="Go only by proof.")


class _ComparingForm(_Comparing):
    model_config = ConfigDict(strict=False)

    encoding: str | None = Field(None, description="Of the files, if it is not UTF-8.")


class ConflictsRequest(_Comparing):
    sources: list[_Document] = Field(min_length=1, max_length=MAX_SOURCES)


class ConflictsForm(_ComparingForm):
    sources: list[bytes] = Field(min_length=1, max_length=MAX_SOURCES)


class DiffRequest(_Comparing):
    old: _Document
    new: _Document


class DiffForm(_ComparingForm):
    old: bytes
    new: bytes


class Error(BaseModel):
    error: str
    field: str | None


class Health(BaseModel):
    status: Literal["ok"]
    version: str
    models: dict[str, str]
    requests: dict[str, int] = Field(description="How many are held in each queue.")


class Verdict(BaseModel):
    label: str
    probabilities: dict[str, float]
    level: Level
    basis: Basis
    source: str
    unknown: list[str]
    kind: str | None
    uncertain: bool
    warnings: list[str]
    explanation: dict[str, list[Any]] | None = None


class Prediction(BaseModel):
    id: str
    label: str | None
    probabilities: dict[str, float] | None
    basis: Basis | None
    error: str | None
    uncertain: bool | None
    kind: str | None
    warnings: list[str] | None
    reason: str | None = None


class Claim(BaseModel):
    text: str
    start: int
    end: int
    statement: str
    label: str
    probabilities: dict[str, float]
    basis: Basis
    uncertain: bool
    passages: list[Passage]
    parts: list[Part]
    steps: list[Step]
    missing: list[str]
    notes: list[str]


class Verification(BaseModel):
    label: str | None
    score: float | None
    claims: list[Claim]
    skipped: list[Skipped]
    notices: list[str]


class Statement(BaseModel):
    source: str
    line: int
    start: int
    end: int
    text: str
    reading: str
    id: str | None
    page: int | None
    context: list[str]
    marks: list[tuple[int, int]]


class Finding(BaseModel):
    first: Statement
    second: Statement
    basis: Basis
    probability: float
    explanation: str
    steps: list[Step]


class Conflicts(BaseModel):
    conflicts: list[Finding]
    redundant: list[Finding]
    statements: int
    compared: int
    notices: list[str]


class Change(BaseModel):
    kind: Literal["same", "stronger", "weaker", "conflicting", "changed", "added", "removed"]
    old: Statement | None
    new: Statement | None
    basis: Basis | None
    explanation: str
    steps: list[Step]


class Diff(BaseModel):
    changes: list[Change]
    counts: dict[str, int]
    notices: list[str]
