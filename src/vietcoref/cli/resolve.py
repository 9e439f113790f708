from functools import partial

import click

from vietcoref import Resolver
from vietcoref.cli.inputs import with_inputs
from vietcoref.cli.model_options import with_resolver
from vietcoref.cli.output import Output, with_output
from vietcoref.cli.runner import run
from vietcoref.cli.view import VIEW
from vietcoref.formats import WRITERS, Inputs


@click.command()
@with_inputs
@with_output({**WRITERS, "text": VIEW}, default="text")
@click.option("--given-mentions", is_flag=True, help="Take the input's mention spans as they are, and only link them.")
@click.option("--people", is_flag=True, help="Only persons, groups and organizations, nested only after `của`.")
@with_resolver
def resolve(inputs: Inputs, output: Output, resolver: Resolver, given_mentions: bool, people: bool) -> None:
    """Find who is who."""
    run(inputs, output, partial(resolver.resolve, given_mentions=given_mentions, people=people), resolver)
