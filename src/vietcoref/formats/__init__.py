"""Read and write documents. Each format is one module, with its reader and writer together."""

from vietcoref.formats import corpus
from vietcoref.formats.cells import csv_header, csv_row, safe_cell
from vietcoref.formats.reading import Inputs, read
from vietcoref.formats.registry import READERS, WRITERS
from vietcoref.formats.writer import WholeWriter, Writer
from vietcoref.formats.writing import write

__all__ = [
    "READERS",
    "WRITERS",
    "Inputs",
    "WholeWriter",
    "Writer",
    "corpus",
    "csv_header",
    "csv_row",
    "read",
    "safe_cell",
    "write",
]
