"""One chat request through the official OpenAI client, with its faults as one-line errors."""

import os
import threading
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from vietcoref.errors import InputError, ModelError, VietcorefError, needs_extra
from vietcoref.methods.llm.usage import Usage

KEY_VARIABLE = "VIETCOREF_LLM_KEY"

_RETRIES = 3
_ADVICE = {
    401: f"check the key in {KEY_VARIABLE} or, for OpenAI itself, OPENAI_API_KEY",
    403: "the key may not use this model",
    404: "check the model's name, and that the URL ends in /v1",
}


class Reply(NamedTuple):
    text: str
    finish_reason: str | None
    usage: Usage


class Client:
    def __init__(
        self, model: str, url: str | None, key: str | None, options: Mapping[str, Any], timeout: float, concurrency: int
    ) -> None:
        with needs_extra("llm"):
            import openai

        self._key = _chosen_key(url, key)
        # Local servers want no key, but the client will not go without one.
        self._openai = openai.OpenAI(api_key=self._key or "none", base_url=url, timeout=timeout, max_retries=_RETRIES)
        self._model, self._options, self._timeout = model, dict(options), timeout
        self._defaults = {"temperature": 0}
        self._slots = threading.BoundedSemaphore(concurrency)
        address = self._openai.base_url
        self._server = f"the LLM server at {address.netloc.decode()}"
        self.identity = [address.netloc.decode(), address.path, model, self._options]

    def chat(self, turns: Sequence[str]) -> Reply:
        """`turns` alternate between the user and the model. A `ModelError` would befall any other text too."""
        import openai

        try:
            with self._slots:
                completion = self._complete(turns)
            choice, spent = completion.choices[0], completion.usage
            tokens = (spent.prompt_tokens or 0, spent.completion_tokens or 0) if spent else (0, 0)
            usage = Usage(prompt_tokens=tokens[0], completion_tokens=tokens[1])
            return Reply(_text_of(choice.message.content), choice.finish_reason, usage)
        # No error is chained, as a server may quote the key.
        except openai.APITimeoutError:
            raise VietcorefError(f"{self._server} did not answer in {self._timeout:g} s; see --llm-timeout") from None
        except openai.APIConnectionError as error:
            raise ModelError(f"cannot reach {self._server}: {self._quoted(error.__cause__ or error)}") from None
        except openai.APIStatusError as error:
            said = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
            message = f"{self._server} answered {error.status_code}: {self._quoted(said)}"
            if advice := _ADVICE.get(error.status_code):
                raise ModelError(f"{message}; {advice}") from None
            raise VietcorefError(message + "; see --llm-part-size" * ("context" in message)) from None
        except (AttributeError, LookupError, TypeError, ValueError):  # the client does not validate what comes back
            raise VietcorefError(f"{self._server} sent something other than a chat completion") from None

    def _complete(self, turns: Sequence[str]) -> Any:
        import openai

        messages: Any = [{"role": ("user", "assistant")[at % 2], "content": turn} for at, turn in enumerate(turns)]
        defaults = self._defaults
        body = {name: value for name, value in {**defaults, **self._options}.items() if value is not None}
        try:
            return self._openai.chat.completions.create(model=self._model, messages=messages, extra_body=body)
        except openai.BadRequestError as error:
            if error.param not in defaults:
                raise
        self._defaults = {}  # OpenAI's reasoning models take no temperature
        return self._complete(turns)

    def _quoted(self, said: object) -> str:
        text = str(said).replace(self._key, "[key]") if self._key else str(said)
        return " ".join(text.split())[:300].rstrip(".")


def _chosen_key(url: str | None, key: str | None) -> str:
    """OpenAI's key is not sent to a server that `url` names, unless that is OpenAI."""
    try:
        address = urlsplit(url or "")
        is_valid = url is None or (address.scheme in ("http", "https") and address.hostname and address.port != 0)
    except ValueError:
        is_valid = False
    if not is_valid:
        raise InputError("the LLM's URL must look like http://localhost:11434/v1")
    is_openai = url is None or (address.scheme, address.hostname) == ("https", "api.openai.com")
    key = (key or os.environ.get(KEY_VARIABLE) or os.environ.get("OPENAI_API_KEY", "") * is_openai).strip()
    if not key and is_openai and not os.environ.get("OPENAI_BASE_URL"):
        raise InputError("set OPENAI_API_KEY to use OpenAI, or name another server with --llm-url")
    if not (key.isascii() and key.isprintable()):
        raise InputError("the LLM's key holds a character that no key has")
    return key


def _text_of(content: Any) -> str:
    """Some servers send a list of parts, of which the reasoning is one."""
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content or ())
