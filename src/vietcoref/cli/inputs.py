"""The argument and options that say what to read, shared by every command that reads documents."""

import codecs
import functools
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from vietcoref.cli.terminal import tell
from vietcoref.formats import READERS, Inputs
from vietcoref.formats.reading import STANDARD_STREAM, find

Command = Callable[..., None]

INPUT_PATH = click.Path(path_type=Path, allow_dash=True)
INPUT_FORMAT = click.Choice(list(READERS))


def with_inputs(command: Command) -> Command:
    """Add files, folders or standard input to `command`, and pass it `inputs: Inputs`.

    Put it above `with_resolver`, so that a missing file is reported before a model is loaded.
    """

    @click.argument("paths", metavar="[FILE|FOLDER|-]...", nargs=-1, type=INPUT_PATH)
    @reading_options
    @functools.wraps(command)
    def finding(
        paths: tuple[Path, ...], from_format: str | None, text_field: str, encoding: str | None, **options: Any
    ) -> None:
        if not paths and sys.stdin.isatty():
            raise click.UsageError("name a file or folder, or pipe text in")
        command(inputs=find_inputs(paths or (STANDARD_STREAM,), from_format, text_field, encoding), **options)

    return finding


def reading_options(command: Command) -> Command:
    """Only `from_format`, `text_field` and `encoding`, for a command that names its files in its own way."""
    options = [
        click.option("--from", "from_format", type=INPUT_FORMAT, help="The input's format.  [default: by extension]"),
        click.option("--text-field", default="text", metavar="NAME", help="The field or column that holds the text."),
        click.option(
            "--encoding",
            metavar="NAME",
            callback=_known_encoding,
            help="The input's encoding.  [default: UTF-8, or as a byte-order mark says]",
        ),
    ]
    return functools.reduce(lambda decorated, option: option(decorated), reversed(options), command)


def find_inputs(paths: tuple[Path, ...], format: str | None, text_field: str, encoding: str | None) -> Inputs:
    inputs = find(paths, format, text_field, encoding)
    if inputs.ignored:
        more = f" and {len(inputs.ignored) - 1} more" if len(inputs.ignored) > 1 else ""
        tell(f"Note: not read, for their extension: {inputs.ignored[0]}{more}")
    return inputs


def _known_encoding(context: click.Context, option: click.Parameter, name: str | None) -> str | None:
    try:
        return name and codecs.lookup(name).name
    except LookupError as error:
        raise click.BadParameter(str(error)) from error
