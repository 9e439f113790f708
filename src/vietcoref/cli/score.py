import json
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

import click

from vietcoref.cli.inputs import INPUT_FORMAT, INPUT_PATH, find_inputs, reading_options
from vietcoref.cli.sinks import check_target
from vietcoref.cli.terminal import harmless
from vietcoref.document import Document
from vietcoref.formats import Inputs
from vietcoref.formats.reading import STANDARD_STREAM, parsed
from vietcoref.formats.writing import save
from vietcoref.scoring.comparison import comparison
from vietcoref.scoring.report import as_text
from vietcoref.scoring.scorer import match_all, score_matched
from vietcoref.scoring.settings import AVERAGES, MATCHES, Settings


@click.command()
@click.argument("key", type=INPUT_PATH)
@click.argument("response", type=INPUT_PATH)
@reading_options
@click.option("--key-from", type=INPUT_FORMAT, help="The key's format alone.")
@click.option("--response-from", type=INPUT_FORMAT, help="The response's format alone.")
@click.option("--drop-singletons", is_flag=True, help="Leave out entities that are mentioned once.")
@click.option("--people", is_flag=True, help="Only persons, groups and organizations, nested only after `của`.")
@click.option("--match", type=click.Choice(MATCHES), default="exact", help="Partial lets overlapping mentions match.")
@click.option(
    "--average",
    type=click.Choice(AVERAGES),
    default="pooled",
    help="Sum the counts, or take the mean precision and recall over documents.",
)
@click.option("--by", metavar="FIELD", help="Also score each value of this field of the key, such as genre.")
@click.option(
    "--bootstrap", type=click.IntRange(min=0), default=0, metavar="N", help="Give 95% intervals from N resamples."
)
@click.option("--json", "as_json", is_flag=True, help="Print fractions as JSON.")
@click.option("--html", type=click.Path(path_type=Path, dir_okay=False), help="Write a page of missed and wrong links.")
def score(
    key: Path,
    response: Path,
    from_format: str | None,
    key_from: str | None,
    response_from: str | None,
    text_field: str,
    encoding: str | None,
    drop_singletons: bool,
    as_json: bool,
    html: Path | None,
    **chosen: Any,
) -> None:
    """Score RESPONSE against KEY. Each is a file, a folder or -, in any format."""
    if key == response == STANDARD_STREAM:
        raise click.UsageError("only one side can be standard input")
    sides = [
        find_inputs((path,), format or from_format, text_field, encoding)
        for path, format in ((key, key_from), (response, response_from))
    ]
    (key_format, wanted), (response_format, proposed) = map(_opened, sides)
    settings = Settings(singletons=not drop_singletons, by_token=key_format == response_format == "conll", **chosen)
    if html:
        for side in sides:
            check_target(html, side)
        pairs = list(match_all(wanted, proposed, settings))
        scores = score_matched(pairs, settings)
        save(comparison(pairs, scores), html)
    else:
        scores = score_matched(match_all(wanted, proposed, settings), settings)
    click.echo(harmless(json.dumps(scores.to_record(), ensure_ascii=False, indent=2) if as_json else as_text(scores)))


def _opened(inputs: Inputs) -> tuple[str | None, Iterator[Document]]:
    """The format that the first document turns out to have, and all the documents."""
    entries = inputs.entries()
    first = list(islice(entries, 1))
    return first[0].format if first else None, map(parsed, chain(first, entries))
