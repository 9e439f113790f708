"""A Ray Data stage, for corpora that are too large for one machine."""

from functools import partial
from typing import Any, Literal

from vietcoref.document import Document
from vietcoref.errors import InputError, needs_extra
from vietcoref.formats import corpus
from vietcoref.resolver import load
from vietcoref.rewriting import Rewritten

with needs_extra("ray"):
    import pyarrow as pa

Task = Literal["resolve", "rewrite", "relations"]

ERROR_COLUMN = "vietcoref_error"

# Arrow would infer another schema for a batch that happens to have no relations, and Parquet files would not join up.
_SPAN = {"start": pa.int64(), "end": pa.int64()}
_MENTION = {**_SPAN, "text": pa.string(), "kind": pa.string(), "confidence": pa.float64()}
_ENTITY = {
    "type": pa.string(),
    "name": pa.string(),
    "mentions": pa.list_(pa.struct({**_MENTION, "link_confidence": pa.float64()})),
    "members": pa.list_(pa.int64()),
}
_RELATION = {
    "type": pa.string(),
    "head": pa.int64(),
    "tail": pa.int64(),
    "confidence": pa.float64(),
    "evidence": pa.struct(_SPAN),
}
_EDIT = {**_SPAN, "replacement": pa.string(), "entity": pa.int64()}
_LABELS = {"entities": pa.list_(pa.struct(_ENTITY)), "relations": pa.list_(pa.struct(_RELATION))}
_COLUMNS = {
    "resolve": _LABELS,
    "rewrite": {**_LABELS, "rewritten": pa.string(), "edits": pa.list_(pa.struct(_EDIT))},
    "relations": _LABELS,
}


class Stage:
    """For `Dataset.map_batches(Stage, batch_format="pyarrow", ...)`. Each worker loads the model once.

    A row is a document in the corpus format, and gains the results as columns. One that cannot be used gets nulls,
    and the cause in `vietcoref_error`. `options` go to the resolver's method that `task` names.
    """

    def __init__(
        self,
        task: Task = "resolve",
        *,
        text_field: str = "text",
        model: str | None = None,
        fast: bool = False,
        threads: int = 1,
        **options: Any,
    ) -> None:
        if task not in _COLUMNS:
            raise InputError(f"the task must be one of {', '.join(_COLUMNS)}, not {task!r}")
        self._text_field = text_field
        self._columns = {**_COLUMNS[task], ERROR_COLUMN: pa.string()}
        self._resolver = load(model, fast=fast, threads=threads)
        self._job = partial(getattr(self._resolver, task), **options)
        self._job(Document("", labelled=True))  # a bad option should stop the run, not fail every row

    def __call__(self, batch: pa.Table) -> pa.Table:
        if not isinstance(batch, pa.Table):
            raise InputError('give map_batches the argument batch_format="pyarrow"')
        if self._text_field not in batch.column_names:
            raise InputError(
                f"no column {self._text_field!r}; set text_field to one of {', '.join(batch.column_names)}"
            )
        rows = batch.select([name for name in batch.column_names if name in (self._text_field, *_LABELS)]).to_pylist()
        results = list(self._resolver.map(self._result, rows))
        batch = batch.drop_columns([name for name in batch.column_names if name in self._columns])
        for name, type in self._columns.items():
            batch = batch.append_column(name, pa.array([result.get(name) for result in results], type))
        return batch

    def _result(self, row: dict[str, Any]) -> dict[str, Any]:
        try:
            result = self._job(corpus.from_record(row, self._text_field))
        except InputError as error:
            return {ERROR_COLUMN: str(error)}
        return corpus.to_record(result.as_document() if isinstance(result, Rewritten) else result)
