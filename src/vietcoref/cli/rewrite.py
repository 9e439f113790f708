import click

from vietcoref import Document, Resolver
from vietcoref.cli.inputs import with_inputs
from vietcoref.cli.model_options import with_resolver
from vietcoref.cli.output import Output, with_output
from vietcoref.cli.runner import run
from vietcoref.formats import WRITERS, Inputs, Writer
from vietcoref.rewriting import DEFAULT_THRESHOLD, STYLES, Style


def _rewritten_text(document: Document, number: int) -> str:
    return str(document.extra["rewritten"])


_WRITERS = {"text": Writer(_rewritten_text, separator="\n\n"), "json": WRITERS["json"], "jsonl": WRITERS["jsonl"]}


@click.command()
@with_inputs
@with_output(_WRITERS, default="text")
@click.option(
    "--style",
    type=click.Choice(STYLES),
    default="natural",
    show_default=True,
    help="`literal` is the projection paper's rule, which ignores grammar.",
)
@click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    default=DEFAULT_THRESHOLD,
    show_default=True,
    help="Leave mentions whose confidence is lower.",
)
@with_resolver
def rewrite(inputs: Inputs, output: Output, resolver: Resolver, style: Style, threshold: float) -> None:
    """Replace mentions by names, so that each sentence stands alone."""

    def job(document: Document) -> Document:
        return resolver.rewrite(document, style=style, threshold=threshold).as_document()

    run(inputs, output, job, resolver)
