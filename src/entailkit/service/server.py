"""Listening, until a signal says to finish the running requests and stop."""

from __future__ import annotations

import socket

import uvicorn
from starlette.types import ASGIApp

from entailkit.errors import SetupError, excerpt

GRACE_SECONDS = 300


def bind(host: str, port: int) -> socket.socket:
    """Take the port before the models load, so that a busy one is known at once."""
    listener = None
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, kind, protocol, _, address = min(found, key=lambda each: each[0])
        listener = socket.socket(family, kind, protocol)
        if not hasattr(socket, "SO_EXCLUSIVEADDRUSE"):  # On Windows it would share a busy port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
    except (OSError, UnicodeError) as error:
        if listener:
            listener.close()
        raise SetupError(
            f"cannot listen on {excerpt(host)}, port {port}: "
            f"{getattr(error, 'strerror', error)}. Choose another --host or --port."
        ) from None
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def make_server(app: ASGIApp) -> uvicorn.Server:
    # An access log would hold whatever a client put into an address.
    config = uvicorn.Config(
        app,
        access_log=False,
        log_config=None,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=30,
        timeout_graceful_shutdown=GRACE_SECONDS,
    )
    return uvicorn.Server(config)
