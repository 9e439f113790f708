import contextlib

import click

from vietcoref import Resolver
from vietcoref.cli.model_options import with_resolver
from vietcoref.cli.terminal import tell


@click.command(context_settings={"show_default": True})
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes any free port.")
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="The address to listen on.")
@click.option("--allow-host", multiple=True, metavar="NAME", help="Also answer to this name, as behind a proxy.")
@click.option("--max-body", type=click.IntRange(min=1), default=32, metavar="MB", help="Refuse larger requests.")
@with_resolver
def serve(resolver: Resolver, port: int, host: str, allow_host: tuple[str, ...], max_body: int) -> None:
    """Run the web page and the HTTP API."""
    from vietcoref import server

    with contextlib.suppress(KeyboardInterrupt):
        server.serve(resolver, host, port, allow_host, max_body * 1_000_000, tell)
