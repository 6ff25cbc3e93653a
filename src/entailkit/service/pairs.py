"""`/v1/check` and `/v1/predict`."""

from __future__ import annotations

import re
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse

from entailkit.errors import InputError
from entailkit.recognizers.caution import Caution
from entailkit.recognizers.model import Model
from entailkit.recognizers.verdict import Verdict
from entailkit.service.bodies import read_json
from entailkit.service.engine import Engine
from entailkit.service.refusals import Refusal, as_refusal
from entailkit.service.schemas import Cautions, CheckRequest, PredictRequest

_ROW_KEYS = ("label", "probabilities", "basis", "uncertain", "kind", "warnings")


def caution_of(model: Model, body: Cautions) -> Caution:
    try:
        return model._caution(body.strict, body.min_confidence)
    except InputError as error:
        raise as_refusal(error, "strict") from None


async def check(request: Request) -> JSONResponse:
    """Decide whether the premise entails the hypothesis, as `entailkit check --json` does."""
    engine: Engine = request.app.state.engine
    body = await read_json(request, CheckRequest)
    caution = caution_of(engine.model, body)
    [found] = await engine.decide([(body.premise, body.hypothesis)], body.explain)
    if isinstance(found, str):
        named = re.search("premise|hypothesis", found)
        raise Refusal(422, found, named[0] if named else None)
    return JSONResponse(caution.apply(found).to_dict())


def _row(found: Verdict | str, caution: Caution, explain: bool) -> dict[str, Any]:
    keys = (*_ROW_KEYS, "reason") if explain else _ROW_KEYS
    if isinstance(found, str):
        return dict.fromkeys(keys) | {"error": found}
    verdict = caution.apply(found)
    return {key: getattr(verdict, key) for key in keys} | {"error": None}


async def predict(request: Request) -> JSONResponse:
    """One row for each pair, in order, as `entailkit predict --format jsonl` writes them."""
    engine: Engine = request.app.state.engine
    body = await read_json(request, PredictRequest)
    caution = caution_of(engine.model, body)
    pairs = [(pair.premise, pair.hypothesis) for pair in body.pairs]
    found = await engine.decide(pairs, "brief" if body.explain else False)
    ids = [str(n if pair.id is None else pair.id) for n, pair in enumerate(body.pairs, 1)]
    rows = [_row(each, caution, body.explain) for each in found]
    return JSONResponse([{"id": id, **row} for id, row in zip(ids, rows, strict=True)])
