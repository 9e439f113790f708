"""Puts the API, the page and their guards together."""

import mimetypes
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from fastapi.middleware.trustedhost import TrustedHostMiddleware

from vietcoref.resolver import Resolver
from vietcoref.server import api, failures
from vietcoref.server.headers import SafeHeaders
from vietcoref.server.lanes import Lanes

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")


def create_app(resolver: Resolver, *, hosts: Sequence[str] = LOOPBACK_NAMES, max_body: int = 32_000_000) -> FastAPI:
    """An ASGI application that answers requests of up to `max_body` bytes, addressed to one of `hosts`.

    The check on hosts is what stops a web page from pointing its own name at 127.0.0.1 and using the server.
    """
    app = FastAPI(
        title="vietcoref",
        summary="Coreference resolution, rewriting and relation extraction for Vietnamese",
        version=version("vietcoref"),
        exception_handlers=failures.HANDLERS,
        docs_url=None,  # both viewers load scripts from other hosts
        redoc_url=None,
    )
    app.include_router(api.routes(resolver, Lanes(max_body)))
    # Windows takes these from its registry, where scripts are often plain text, and browsers then refuse them.
    mimetypes.add_type("text/javascript", ".js")
    app.frontend("/", directory=Path(__file__).with_name("page"), fallback=None)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=hosts, www_redirect=False)
    app.add_middleware(SafeHeaders)
    return app
