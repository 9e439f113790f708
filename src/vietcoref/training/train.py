"""Labelled files in, a model folder out."""

import shutil
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import torch

from vietcoref.document import Document
from vietcoref.errors import InputError
from vietcoref.training.examples import examples_of, learned_labels
from vietcoref.training.export import export, load_exported
from vietcoref.training.lessons import FromLabels
from vietcoref.training.loop import best_device, fit
from vietcoref.training.network import CorefNetwork
from vietcoref.training.settings import Settings


def train(
    files: Iterable[Sequence[Document]],
    output: Path,
    *,
    start: str | Path,
    settings: Settings,
    layers: int | None = None,
) -> CorefNetwork:
    """Train on each file's documents and write the model to `output`, which must be new or empty.

    `start` is a model folder as a `Path`, or a Hugging Face encoder's name. Work in progress lives beside
    `output` in a `.partial` folder, from which the same call resumes.
    """
    output = output.resolve()
    if output.exists() and (output.is_file() or any(output.iterdir())):
        raise InputError(f"{output} already exists; name a new folder")
    examples = [example for file in files for example in examples_of(_labelled(file))]
    if not any(len(example.mentions) for example in examples):
        raise InputError("the training files hold no mentions")
    torch.manual_seed(settings.seed)
    network = load_exported(start) if isinstance(start, Path) else CorefNetwork.from_encoder(start, layers)
    config = network.windower.config
    network.windower.config = replace(config, learned=tuple(sorted({*config.learned, *learned_labels(examples)})))

    work = output.with_name(f"{output.name}.partial")
    work.mkdir(parents=True, exist_ok=True)
    fit(FromLabels(network.to(best_device()), settings.careless_share), examples, settings, work / "checkpoint.pt")
    export(network, work / "model")
    if output.exists():
        output.rmdir()
    (work / "model").rename(output)
    shutil.rmtree(work)
    return network


def _labelled(file: Sequence[Document]) -> Sequence[Document]:
    for document in file:
        if not document.labelled:
            raise InputError(f"{document.label} has no entities to learn from")
    return file
