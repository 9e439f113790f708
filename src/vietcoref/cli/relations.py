from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

import click

from vietcoref import Graph, InputError, Resolver
from vietcoref.cli.inputs import with_inputs
from vietcoref.cli.model_options import with_resolver
from vietcoref.cli.output import Output, with_output
from vietcoref.cli.runner import run
from vietcoref.formats import WRITERS, Inputs, WholeWriter, graphs

_GRAPH_VIEWS = {"table": graphs.table, "csv": graphs.csv, "graphml": graphs.graphml}


def _graph_writer(view: Callable[[Graph], Iterable[str]], merge: bool = False) -> WholeWriter:
    return WholeWriter(lambda documents: view(Graph(documents, merge=merge)))


_WRITERS = {
    **{name: _graph_writer(view) for name, view in _GRAPH_VIEWS.items()},
    **{name: WRITERS[name] for name in ("json", "jsonl")},
}


@click.command()
@with_inputs
@with_output(_WRITERS, default="table")
@click.option("--merge", is_flag=True, help="Join entities of one type and full name across documents.")
@click.option("--no-coref", is_flag=True, help="Link only identical names, to see what coreference adds.")
@with_resolver
def relations(inputs: Inputs, output: Output, resolver: Resolver, merge: bool, no_coref: bool) -> None:
    """Extract LOCATED, PART-WHOLE, PERSONAL-SOCIAL and AFFILIATION between entities."""
    if merge:
        if output.format not in _GRAPH_VIEWS:
            raise InputError(f"--merge needs a graph, so use --to with one of {', '.join(_GRAPH_VIEWS)}")
        output = replace(output, writer=_graph_writer(_GRAPH_VIEWS[output.format], merge))
    run(inputs, output, partial(resolver.relations, coref=not no_coref), resolver)
