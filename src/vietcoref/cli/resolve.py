from itertools import chain
from pathlib import Path

import click

from vietcoref import Resolver, formats
from vietcoref.cli.model_options import with_resolver
from vietcoref.cli.output import opened


@click.command()
@click.argument("inputs", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Write here instead of standard output.")
@click.option("--to", type=click.Choice(["jsonl"]))
@click.option("--given-mentions", is_flag=True, help="Take the input's mention spans as they are, and only link them.")
@click.option("--people", is_flag=True, help="Only persons, groups and organizations, nested only after `của`.")
@with_resolver
def resolve(
    resolver: Resolver,
    inputs: tuple[Path, ...],
    output: Path | None,
    to: str | None,
    given_mentions: bool,
    people: bool,
) -> None:
    """Find who is who."""
    documents = chain.from_iterable(map(formats.read, inputs))
    with opened(output) as file:
        for document in resolver.resolve_many(documents, given_mentions=given_mentions, people=people):
            file.write(formats.corpus.write_line(document))
