from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from vietcoref import formats
from vietcoref.cli.inputs import with_inputs
from vietcoref.errors import InputError, needs_extra
from vietcoref.formats import Inputs
from vietcoref.methods.neural.config import BUNDLED
from vietcoref.training.settings import FINE_TUNING, Settings


def _setting(name: str, kind: Any, meaning: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    tuning, fresh = getattr(FINE_TUNING, name), getattr(Settings(), name)
    defaults = f"{tuning}" if tuning == fresh else f"{tuning}, or {fresh} with --encoder"
    return click.option(f"--{name.replace('_', '-')}", type=kind, help=f"{meaning}  [default: {defaults}]")


@click.command()
@with_inputs
@click.option(
    "-o", "--output", required=True, type=click.Path(path_type=Path), metavar="DIR", help="The new model folder."
)
@click.option(
    "--model", type=click.Path(path_type=Path), metavar="DIR", help="Fine-tune this folder, not the bundled model."
)
@click.option("--fast", is_flag=True, help="Fine-tune the smaller bundled model.")
@click.option("--encoder", metavar="NAME", help="Start from a Hugging Face encoder instead.")
@click.option("--layers", type=click.IntRange(min=1), help="Keep only the encoder's lowest layers.")
@click.option("--dev", type=click.Path(path_type=Path), metavar="FILE", help="Score the exported model on this file.")
@_setting("epochs", click.IntRange(min=1), "Passes over the data.")
@_setting("encoder_rate", click.FloatRange(min=0), "The encoder's learning rate.")
@_setting("head_rate", click.FloatRange(min=0), "The heads' learning rate.")
@_setting("frozen_layers", click.IntRange(min=0), "Lowest layers to leave as they are.")
@_setting("batch_tokens", click.IntRange(min=1), "Syllables and punctuation marks in a step.")
@_setting("checkpoint_seconds", click.FloatRange(min=0), "Time between checkpoints.")
@_setting("seed", click.IntRange(min=0), "Fixes the order of the data and the new weights.")
def train(
    inputs: Inputs,
    output: Path,
    model: Path | None,
    fast: bool,
    encoder: str | None,
    layers: int | None,
    dev: Path | None,
    **chosen: Any,
) -> None:
    """Fine-tune a model, or train a new one, on labelled files. Run it again to resume after a kill."""
    if sum(map(bool, (model, fast, encoder))) > 1 or (layers and not encoder):
        raise InputError("give only one of --model, --fast and --encoder; --layers goes with --encoder")
    files = [list(replace(inputs, files=[file]).documents()) for file in inputs.files]
    key = list(formats.read(dev)) if dev else None
    with needs_extra("train"):
        from vietcoref.training.train import train as run

    settings = replace(
        Settings() if encoder else FINE_TUNING,
        progress=True,
        **{name: value for name, value in chosen.items() if value is not None},
    )
    run(
        files,
        output,
        start=encoder or model or BUNDLED / ("fast" if fast else "default"),
        layers=layers,
        settings=settings,
    )
    click.echo(f"wrote {output}", err=True)
    if key:
        from vietcoref import load, scoring

        scores = scoring.score(key, load(output).resolve_many(key), singletons=False)
        click.echo(f"CoNLL F1 on {dev}, from raw text, singletons dropped: {scores.conll * 100:.1f}")
