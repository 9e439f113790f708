from dataclasses import replace

import click

from vietcoref import Document
from vietcoref.cli.inputs import with_inputs
from vietcoref.cli.output import Output, with_output
from vietcoref.cli.runner import run
from vietcoref.formats import WRITERS, Inputs, Writer
from vietcoref.methods import projection


def _lines(document: Document, _: int) -> str:
    return "".join(" ".join(sentence.split()) + "\n" for sentence in document.extra["sentences"])


def _with_sentences(document: Document) -> Document:
    return replace(document, extra={**document.extra, "sentences": projection.sentences(document.text)})


@click.command()
@with_inputs
@with_output({"text": Writer(_lines, separator="\n"), "json": WRITERS["json"], "jsonl": WRITERS["jsonl"]}, "text")
def sentences(inputs: Inputs, output: Output) -> None:
    """List the sentences, to translate for --method projection."""
    run(inputs, output, _with_sentences)
