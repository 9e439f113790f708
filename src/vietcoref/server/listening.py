"""Run the application on a socket."""

import ipaddress
import os
import socket
from collections.abc import Callable, Sequence

import uvicorn

from vietcoref.errors import InputError
from vietcoref.resolver import Resolver
from vietcoref.server.app import LOOPBACK_NAMES, create_app

_SECONDS_TO_FINISH = 10


def serve(
    resolver: Resolver, host: str, port: int, allowed_hosts: Sequence[str], max_body: int, tell: Callable[[str], None]
) -> None:
    """Serve until a signal comes. `tell` is given the address, and any warning."""
    with _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        name = f"[{host}]" if ":" in host else host
        is_loopback = ipaddress.ip_address(address).is_loopback
        hosts = [*LOOPBACK_NAMES, name, *allowed_hosts] if is_loopback or allowed_hosts else ["*"]
        config = uvicorn.Config(
            create_app(resolver, hosts=hosts, max_body=max_body),
            access_log=False,  # a query can hold a file's name, or text that was put there by mistake
            log_level="warning",
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        tell(f"Serving on http://{name}:{port}/ (Ctrl+C stops it)")
        if not is_loopback:
            tell("Note: there is no login, so whoever can reach this address can use the server")
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise InputError(f"cannot listen on {host}, port {port}: {cause}; choose with --host and --port") from error
    # Connections inherit this. Without it an answer's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
