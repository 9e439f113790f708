"""Every failure is answered as `{"detail": "one line that names the cause"}`."""

import contextlib
import logging
import re
import traceback
from collections.abc import Callable, Coroutine, Iterator
from typing import Any

from fastapi import HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.requests import ClientDisconnect

from vietcoref.errors import InputError, VietcorefError
from vietcoref.formats.writing import encoded

_CLIENT_CLOSED_REQUEST = 499
_FLAG = re.compile("--(from|text-field|encoding)")  # advice that was worded for the command line

_log = logging.getLogger("vietcoref.server")


@contextlib.contextmanager
def as_http_errors() -> Iterator[None]:
    """Tell the client what went wrong in a job, and keep its text out of the log."""
    try:
        yield
    except VietcorefError as error:
        detail = _FLAG.sub(lambda flag: f"the option {flag[1].replace('-', '_')}", encoded(str(error)).decode())
        raise HTTPException(422 if isinstance(error, InputError) else 500, detail) from None
    except Exception as error:
        # An exception's message may quote the text, so only its type and place are logged.
        _log.error("%s while answering:\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
        raise HTTPException(500, f"vietcoref failed with {type(error).__name__}; the server's log says where") from None


async def _bad_option(request: Request, error: RequestValidationError) -> Response:
    faults = (
        f"there is no option {fault['loc'][-1]!r}"
        if fault["type"] == "extra_forbidden"
        else f"option {fault['loc'][-1]!r}: {fault['msg']}"
        for fault in error.errors()
    )
    return JSONResponse({"detail": "; ".join(faults)}, 422)


async def _client_left(request: Request, error: ClientDisconnect) -> Response:
    return Response(status_code=_CLIENT_CLOSED_REQUEST)


HANDLERS: dict[int | type[Exception], Callable[[Request, Any], Coroutine[Any, Any, Response]]] = {
    RequestValidationError: _bad_option,
    ClientDisconnect: _client_left,
}
