"""The errors that a user can mend. Each message is one line that names the cause."""

import contextlib
from collections.abc import Iterator


class VietcorefError(Exception):
    """Base of every error that vietcoref raises on purpose."""


class InputError(VietcorefError, ValueError):
    """A file, document or option cannot be used as it is."""


class ModelError(VietcorefError):
    """A model is missing or broken."""


class MissingExtraError(VietcorefError, ImportError):
    """A feature needs packages that a plain install leaves out."""


@contextlib.contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import inside the block into advice on what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"{error.name} is not installed; in a clone of vietcoref, run: pip install '.[{extra}]'"
        ) from error
