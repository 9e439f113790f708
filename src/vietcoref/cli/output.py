"""The options that say where and how to write, shared by every command that writes documents."""

import functools
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from vietcoref.cli.inputs import Command
from vietcoref.formats import WholeWriter, Writer
from vietcoref.formats.reading import STANDARD_STREAM
from vietcoref.formats.registry import format_of_path
from vietcoref.formats.writing import output_format


@dataclass(frozen=True)
class Output:
    """A command whose writer depends on its options swaps it in with `dataclasses.replace`."""

    path: Path | None  # None is standard output
    format: str
    writer: Writer | WholeWriter
    is_folder: bool = False


def with_output(writers: Mapping[str, Writer | WholeWriter], default: str) -> Callable[[Command], Command]:
    """Add `-o` and `--to` to a command, and pass it `output: Output`.

    `writers` are the formats on offer, such as `{**formats.WRITERS, "text": its_own}`. A file whose extension is a
    writer's name gets that writer.
    """

    def decorate(command: Command) -> Command:
        @click.option(
            "-o", "--output", metavar="PATH", help="A file, or FOLDER/ for a file a document.  [default: print]"
        )
        @click.option(
            "--to",
            type=click.Choice(list(writers)),
            help=f"The output's format.  [default: by extension, or {default}]",
        )
        @functools.wraps(command)
        def choosing(output: str | None, to: str | None, **options: Any) -> None:
            path = Path(output) if output and Path(output) != STANDARD_STREAM else None
            is_folder = path is not None and (path.is_dir() or str(output).endswith(("/", os.sep)))
            if path is None or is_folder or not path.suffix:
                format = to or default
            else:
                prints_text = format_of_path(path) == "text" and "text" not in writers
                format = output_format(path, to or (default if prints_text else None), writers)
            command(output=Output(path, format, writers[format], is_folder), **options)

        return choosing

    return decorate
