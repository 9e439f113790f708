"""Outside models load on first use, since a document that brings its own English needs few of them."""

import contextlib
import sys
import textwrap
import threading
from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

from vietcoref.errors import ModelError, VietcorefError, needs_extra

Loaded = TypeVar("Loaded")


class OnDemand(Generic[Loaded]):
    """A model that serves one thread at a time: PyTorch uses every core itself."""

    def __init__(self, load: Callable[[], Loaded], what: str, advice: str) -> None:
        self._load, self._what, self._advice = load, what, advice
        self._loaded: Loaded | None = None
        self._failure: str | None = None
        self._lock = threading.Lock()

    @contextlib.contextmanager
    def use(self) -> Iterator[Loaded]:
        with self._lock:
            if self._failure:  # a download is not tried again for each document
                raise ModelError(self._failure)
            if self._loaded is None:
                self._loaded = self._first_load()
            yield self._loaded

    def _first_load(self) -> Loaded:
        try:
            with needs_extra("projection"), _quiet_transformers():
                return self._load()
        except VietcorefError:
            raise
        except Exception as error:  # hubs, tokenizers and PyTorch each raise their own
            cause = textwrap.shorten(str(error), 200, placeholder="…")
            self._failure = f"cannot load {self._what} ({cause}); {self._advice}"
            raise ModelError(self._failure) from error


def load_tokenizer(name: str) -> Any:
    import transformers

    # A `[SEP]` or `</s>` in the user's text stays text.
    return transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False, split_special_tokens=True)


@contextlib.contextmanager
def _quiet_transformers() -> Iterator[None]:
    """It would list every layer that is left unloaded on purpose, and draw bars in a service's log."""
    from transformers.utils import logging

    verbosity, has_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    if not sys.stderr.isatty():
        logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if has_bars:
            logging.enable_progress_bar()
