"""The table of routes, and the application that is made from it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from fastapi import FastAPI
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from entailkit._version import __version__
from entailkit.report import claim_page, comparison_page
from entailkit.service import answers, comparisons, pairs, schemas
from entailkit.service.bodies import FORM, JSON
from entailkit.service.engine import Engine
from entailkit.service.guard import Access, Guard, Queue
from entailkit.service.refusals import Refusal

_COMPONENT = "#/components/schemas/{model}"
_SCRIPTS = ("views.js", "verify.js", "comparisons.js", "compare.js")


@dataclass(frozen=True)
class Route:
    """`bodies` gives the schema of each media type that it takes."""

    handler: Callable[[Request], Awaitable[Response]]
    queue: str
    bodies: Mapping[str, type[BaseModel]]
    reply: Any


ROUTES = {
    "/v1/check": Route(pairs.check, "pairs", {JSON: schemas.CheckRequest}, schemas.Verdict),
    "/v1/predict": Route(
        pairs.predict, "pairs", {JSON: schemas.PredictRequest}, list[schemas.Prediction]
    ),
    "/v1/verify": Route(
        answers.verify,
        "documents",
        {JSON: schemas.VerifyRequest, FORM: schemas.VerifyForm},
        schemas.Verification,
    ),
    "/v1/conflicts": Route(
        comparisons.conflicts,
        "documents",
        {JSON: schemas.ConflictsRequest, FORM: schemas.ConflictsForm},
        schemas.Conflicts,
    ),
    "/v1/diff": Route(
        comparisons.diff,
        "documents",
        {JSON: schemas.DiffRequest, FORM: schemas.DiffForm},
        schemas.Diff,
    ),
}


def _add_routes(app: FastAPI, access: Access) -> None:
    """Routes read their own bodies, so the schemas of those are put into OpenAPI here."""
    errors: dict[int | str, Any] = {
        "4XX": {"model": schemas.Error, "description": "Bad input, with its field and the fix."},
        503: {"model": schemas.Error, "description": "The queue is full. See Retry-After."},
    }
    for path, route in ROUTES.items():
        content = {
            media: {"schema": {"$ref": _COMPONENT.format(model=schema.__name__)}}
            for media, schema in route.bodies.items()
        }
        extra: dict[str, Any] = {"requestBody": {"required": True, "content": content}}
        extra |= {"security": [{"token": []}]} if access.token else {}
        add = app.post(path, response_model=route.reply, responses=errors, openapi_extra=extra)
        add(route.handler)
    bodies = [body for route in ROUTES.values() for body in route.bodies.values()]
    _, found = models_json_schema([(b, "validation") for b in bodies], ref_template=_COMPONENT)
    described = app.openapi()
    described["components"]["schemas"] |= found["$defs"]
    described["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    app.openapi = lambda: described  # type: ignore[method-assign]


def _add_page(app: FastAPI) -> None:
    def own(*names: str) -> str:
        folder = files("entailkit.service") / "static"
        return "\n".join((folder / name).read_text("utf-8") for name in names)

    def add(path: str, media_type: str, *parts: str) -> None:
        content = "\n".join(parts)

        async def send(_: Request) -> Response:
            return Response(content, media_type=media_type)

        app.add_route(path, send, include_in_schema=False)

    add("/", "text/html", own("index.html"))
    add(
        "/page.js",
        "text/javascript",
        claim_page.asset(*claim_page.SCRIPTS, comparison_page.SCRIPT),
        own(*_SCRIPTS),
    )
    add(
        "/page.css",
        "text/css",
        claim_page.asset(*claim_page.STYLES, comparison_page.STYLE),
        own("page.css"),
    )
    add("/icon.svg", "image/svg+xml", own("icon.svg"))
    add("/empty-report", "text/plain", claim_page.verification_page(None))
    add("/empty-comparison", "text/plain", comparison_page.comparison_page(None))


async def _no_route(request: Request, error: Any) -> Response:
    reason = f"no route takes this request. Use GET /healthz, or POST to {', '.join(ROUTES)}."
    return Refusal(error.status_code, reason, None, error.headers).response()


def create_app(engine: Engine, access: Access, places: int) -> FastAPI:
    """`places` is how many requests for pairs are held at once. Documents get a quarter as many."""
    # FastAPI's own pages of documentation would load scripts from the internet.
    app = FastAPI(
        title="entailkit",
        version=__version__,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        exception_handlers={HTTPException: _no_route},
    )
    app.state.engine = engine
    queues = {
        q.name: q for q in [Queue("pairs", places, 2), Queue("documents", -(-places // 4), 20)]
    }
    held: Counter[str] = Counter(dict.fromkeys(queues, 0))

    @app.get("/healthz", response_model=schemas.Health)
    async def health() -> JSONResponse:
        """Answers as soon as the models are loaded."""
        models = {"check": engine.model.system, "verify": engine.verifying.system}
        return JSONResponse(
            {"status": "ok", "version": __version__, "models": models, "requests": held}
        )

    _add_routes(app, access)
    _add_page(app)
    by_path = {path: queues[route.queue] for path, route in ROUTES.items()}
    app.add_middleware(Guard, access, by_path, held)
    return app
