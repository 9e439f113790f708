from pathlib import Path

import click

from vietcoref import formats


@click.command()
@click.argument("key", type=click.Path(path_type=Path))
@click.argument("response", type=click.Path(path_type=Path))
@click.option("--drop-singletons", is_flag=True, help="Leave out entities that are mentioned once.")
def score(key: Path, response: Path, drop_singletons: bool) -> None:
    """Score RESPONSE against KEY."""
    from vietcoref import scoring  # SciPy would slow every other command's start

    scores = scoring.score(formats.read(key), formats.read(response), singletons=not drop_singletons)
    for name, counts in scores.metrics.items():
        click.echo(f"{name:10} {counts.precision:7.2%} {counts.recall:7.2%} {counts.f1:7.2%}")
    click.echo(f"{'CoNLL':26} {scores.conll:7.2%}")
