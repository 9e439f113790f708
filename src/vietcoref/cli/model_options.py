"""The options that choose a resolver, shared by every command that runs one."""

import functools
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

import vietcoref
from vietcoref.cli.terminal import tell
from vietcoref.errors import needs_extra
from vietcoref.methods import Method
from vietcoref.methods.llm.method import CONCURRENCY, LLM, PART_SIZE, TIMEOUT
from vietcoref.methods.projection import Aligner, Projection, Translator, underthesea_words
from vietcoref.methods.projection.aligning import DEFAULT_ALIGNER
from vietcoref.methods.projection.translating import DEFAULT_TRANSLATOR

_PATH = click.Path(path_type=Path)
_POSITIVE = click.IntRange(min=1)

_METHOD_OPTIONS: dict[str, dict[str, dict[str, Any]]] = {
    "neural": {},
    "llm": {
        "--llm-model": {"metavar": "NAME", "help": "The model to ask."},
        "--llm-url": {"metavar": "URL", "help": "Its server, to which the text is sent.  [default: OpenAI]"},
        "--examples": {"type": _PATH, "metavar": "FILE", "help": "Labelled documents to show in the prompt."},
        "--llm-option": {"multiple": True, "metavar": "NAME=VALUE", "help": "A field for each request; repeatable."},
        "--llm-concurrency": {"type": _POSITIVE, "default": CONCURRENCY, "help": "Requests at a time."},
        "--llm-timeout": {"type": _POSITIVE, "default": TIMEOUT, "help": "Seconds to wait for a reply."},
        "--llm-part-size": {"type": _POSITIVE, "default": PART_SIZE, "help": "Syllables of text in one request."},
        "--llm-cache": {"metavar": "DIR", "help": "Where answers are kept.  [default: the user's cache folder]"},
        "--no-llm-cache": {"is_flag": True, "help": "Neither use nor keep answers."},
    },
    "projection": {
        "--translator": {"metavar": "NAME", "default": DEFAULT_TRANSLATOR, "help": "A checkpoint or folder."},
        "--english-model": {"type": _PATH, "metavar": "DIR", "help": "An English model folder.  [default: Stanza]"},
        "--aligner": {"metavar": "NAME", "default": DEFAULT_ALIGNER, "help": "A checkpoint or folder."},
        "--align-syllables": {"is_flag": True, "help": "Do not segment the Vietnamese into words."},
        "--keep-stages": {"is_flag": True, "help": "Add each stage's output to the documents."},
    },
}


def with_resolver(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options to `command`, and pass it the loaded `resolver`."""

    @click.option("--model", type=_PATH, metavar="DIR", help="A folder from `vietcoref train`.")
    @click.option("--fast", is_flag=True, help="Use the smaller bundled model.")
    @click.option("--threads", type=_POSITIVE, help="Cores to use.  [default: all]")
    @click.option(
        "--method",
        type=click.Choice(list(_METHOD_OPTIONS)),
        default="neural",
        help="The bundled model, a large language model, or by way of English.  [default: neural]",
    )
    @_method_options
    @functools.wraps(command)
    def loading(model: Path | None, fast: bool, threads: int | None, method: str, **options: Any) -> None:
        own = _take_options_of(method, options)
        chosen: Method | None = None
        if method != "neural":
            chosen = _llm(**own) if method == "llm" else _projection(threads, **own)
        try:
            command(resolver=vietcoref.load(model, method=chosen, fast=fast, threads=threads), **options)
        finally:
            if isinstance(chosen, LLM) and chosen.usage.replies:
                tell(f"LLM {chosen.usage}")

    return loading


def _method_options(command: Callable[..., None]) -> Callable[..., None]:
    for method, options in reversed(_METHOD_OPTIONS.items()):
        for flag, settings in reversed(options.items()):
            described = {**settings, "help": f"({method}) {settings['help']}", "show_default": True}
            command = click.option(flag, **described)(command)
    return command


def _take_options_of(method: str, options: dict[str, Any]) -> dict[str, Any]:
    """Another method's option is refused: ignored, it would pass one method's answer off as another's."""
    own = {}
    for owner, flags in _METHOD_OPTIONS.items():
        for flag in flags:
            name = flag.removeprefix("--").replace("-", "_")
            value = options.pop(name)
            if owner == method:
                own[name.removeprefix("llm_")] = value
            elif click.get_current_context().get_parameter_source(name) is not ParameterSource.DEFAULT:
                raise click.UsageError(f"{flag} needs --method {owner}")
    return own


def _llm(
    model: str | None,
    examples: Path | None,
    option: tuple[str, ...],
    cache: str | None,
    no_llm_cache: bool,
    **settings: Any,
) -> LLM:
    if not model:
        raise click.UsageError("--method llm needs --llm-model")
    return LLM(
        model,
        examples=vietcoref.read(examples) if examples else None,
        options=dict(map(_request_field, option)),
        cache=False if no_llm_cache else cache or True,
        **settings,
    )


def _request_field(setting: str) -> tuple[str, object]:
    name, equals, value = setting.partition("=")
    if not name or not equals:
        raise click.UsageError(f"--llm-option takes NAME=VALUE, such as max_tokens=2000, not {setting!r}")
    try:
        return name, json.loads(value)
    except ValueError:
        return name, value


def _projection(
    threads: int | None,
    translator: str,
    english_model: Path | None,
    aligner: str,
    align_syllables: bool,
    keep_stages: bool,
) -> Projection:
    with needs_extra("projection"):
        import torch

    if threads:
        torch.set_num_threads(threads)
    return Projection(
        translator=Translator(translator),
        english=vietcoref.load(english_model, threads=threads).resolve if english_model else None,
        segmenter=None if align_syllables else underthesea_words,
        aligner=Aligner(aligner),
        keep_stages=keep_stages,
    )
