"""`entailkit serve`."""

from __future__ import annotations

import gc
import logging
import os
import signal
from contextlib import closing
from importlib.util import find_spec
from typing import Annotated

import typer

from entailkit.cli import options as o
from entailkit.cli.deciding import chosen_model
from entailkit.cli.verify import verifying_model
from entailkit.errors import SetupError, excerpt, missing_extra


def _keep_memory_flat(parser: str | None) -> None:
    """A command's settings suit a short life, in which parsed texts may pile up."""
    from entailkit.syntax.parser import shared_parser

    shared_parser(parser).remembered_tokens = 20_000
    gc.collect()
    gc.freeze()  # The models are never walked again, so collecting often is cheap.
    gc.set_threshold(20_000, 3, 3)


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[
        str, typer.Option(help="Any but a loopback address needs a token in ENTAILKIT_TOKEN.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Also answer to this host name. May be repeated."),
    ] = None,
    model: o.ModelName = None,
    verify_model: Annotated[
        str | None, typer.Option(help="The model of /v1/verify. Default: --model, else accurate.")
    ] = None,
    facts: o.Facts = None,
    parser: o.Parser = None,
    queue: Annotated[
        int, typer.Option(min=1, help="Requests held at once: for /v1/verify, a quarter of it.")
    ] = 64,
) -> None:
    """Keep the models warm behind an HTTP service, with a page for a browser."""
    if not all(map(find_spec, ("fastapi", "uvicorn", "python_multipart"))):
        raise missing_extra("serve", "serve")
    from entailkit._runtime.progress import log
    from entailkit.service.guard import Access, is_loopback

    token = os.environ.get("ENTAILKIT_TOKEN", "").strip() or None
    if not token and not is_loopback(host):
        raise SetupError(
            f"other machines can reach {excerpt(host)}. Set ENTAILKIT_TOKEN to a long secret, "
            "which clients then send as a bearer token."
        )
    if token and not (token.isascii() and token.isprintable()):
        raise SetupError("ENTAILKIT_TOKEN can't be sent in a header. Use only ASCII characters.")
    from entailkit.service.app import create_app
    from entailkit.service.engine import Engine
    from entailkit.service.server import address_of, bind, make_server

    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)  # It quotes what it was sent.
    with bind(host, port) as listener:
        log.info("Loading the models.")
        checking = verifying = chosen_model(model, None, facts, parser, None)
        if not model or verify_model not in (None, model):
            verifying = verifying_model(verify_model, None, facts, parser, None)
        with closing(Engine(checking, verifying)) as engine:
            engine.warm()
            _keep_memory_flat(parser)
            app = create_app(engine, Access(host, tuple(allow_host or ()), token), queue)
            server = make_server(app)
            os.environ["ENTAILKIT_QUIET"] = "1"  # No request has a terminal to show progress on.
            # uvicorn hands the signal on once it has finished, and that is a clean end.
            signal.signal(signal.SIGTERM, server.handle_exit)
            listener.listen()
            print(f"Listening on {address_of(listener)}", flush=True)
            server.run([listener])
