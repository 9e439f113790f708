"""Admit requests by size, so that long ones wait only for each other and an overload is refused, not piled up."""

import contextlib
from collections.abc import Callable, Iterator

import anyio
from fastapi import HTTPException, Request, Response
from starlette.requests import ClientDisconnect

from vietcoref.parallel import usable_cores
from vietcoref.server.failures import as_http_errors

Job = Callable[[bytes], Response]

SHORT_BODY = 16_000  # bytes: about 2,500 syllables of raw text
MEDIUM_BODY = 250_000
UPLOAD_SECONDS = 120


class _Lane:
    def __init__(self, running: int, waiting: int, retry_seconds: int) -> None:
        self._turns = anyio.Semaphore(running)
        # anyio's own limit on threads is shared with the page's files, which must not wait for documents.
        self._threads = anyio.CapacityLimiter(running)
        self._free_places = running + waiting
        self._retry_seconds = retry_seconds

    @contextlib.contextmanager
    def place(self) -> Iterator[None]:
        if not self._free_places:
            detail = "the server is busy with as many requests of this size as it can hold; try again shortly"
            raise HTTPException(503, detail, {"Retry-After": str(self._retry_seconds)})
        self._free_places -= 1
        try:
            yield
        except anyio.get_cancelled_exc_class():
            # uvicorn cancels what is unfinished when it stops, and would print a traceback and answer 500.
            raise HTTPException(503, "the server is stopping") from None
        finally:
            self._free_places += 1

    async def run(self, request: Request, job: Job, body: bytes) -> Response:
        await request.is_disconnected()  # uvicorn stops watching a socket after a large body, until it is asked
        async with self._turns:
            if await request.is_disconnected():
                raise ClientDisconnect
            with as_http_errors():
                return await anyio.to_thread.run_sync(job, body, abandon_on_cancel=True, limiter=self._threads)


class Lanes:
    """Running requests share the model's encoders window by window, so a short one overtakes a long one."""

    def __init__(self, max_body: int) -> None:
        self._max_body = max_body
        cores = usable_cores()
        self._short = _Lane(running=2 * cores, waiting=32 * cores, retry_seconds=1)
        self._medium = _Lane(running=2, waiting=8 * cores, retry_seconds=10)
        self._long = _Lane(running=1, waiting=4, retry_seconds=60)

    async def run(self, request: Request, job: Job) -> Response:
        """Read the request's body, and give it to `job` on another thread when its turn comes."""
        if "content-length" in request.headers and "transfer-encoding" not in request.headers:
            size, body = int(request.headers["content-length"]), None
            self._check_size(size)
        else:
            body = await self._read(request)
            size = len(body)
        lane = self._short if size <= SHORT_BODY else self._medium if size <= MEDIUM_BODY else self._long
        with lane.place():
            return await lane.run(request, job, await self._read(request) if body is None else body)

    async def _read(self, request: Request) -> bytes:
        body = bytearray()
        with anyio.move_on_after(UPLOAD_SECONDS):
            async for chunk in request.stream():
                body += chunk
                self._check_size(len(body))
            return bytes(body)
        raise HTTPException(408, f"the body did not arrive within {UPLOAD_SECONDS} seconds")

    def _check_size(self, size: int) -> None:
        if size > self._max_body:
            raise HTTPException(413, f"the body is past this server's limit of {self._max_body:,} bytes")
