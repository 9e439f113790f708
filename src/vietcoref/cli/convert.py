import click

from vietcoref.cli.inputs import with_inputs
from vietcoref.cli.output import Output, with_output
from vietcoref.cli.runner import run
from vietcoref.formats import WRITERS, Inputs


@click.command()
@with_inputs
@with_output(WRITERS, default="jsonl")
def convert(inputs: Inputs, output: Output) -> None:
    """Write documents in another format."""
    run(inputs, output)
