"""The options that choose a resolver, shared by every command that runs one."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

import vietcoref


def with_resolver(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options to `command`, and pass it the loaded `resolver`."""

    @click.option("--model", type=click.Path(path_type=Path), metavar="DIR", help="A folder from `vietcoref train`.")
    @click.option("--fast", is_flag=True, help="Use the smaller bundled model.")
    @click.option("--threads", type=click.IntRange(min=1), help="Cores to use.  [default: all]")
    @functools.wraps(command)
    def loading(model: Path | None, fast: bool, threads: int | None, **options: Any) -> None:
        command(resolver=vietcoref.load(model, fast=fast, threads=threads), **options)

    return loading
