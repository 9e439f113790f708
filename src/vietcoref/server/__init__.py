"""The HTTP API and the web page. Needs the `serve` extra."""

from vietcoref.errors import needs_extra

with needs_extra("serve"):
    from vietcoref.server.app import create_app
    from vietcoref.server.listening import serve

__all__ = ["create_app", "serve"]
