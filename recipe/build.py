"""Build both bundled models: python -m recipe.build WORK_FOLDER

A large teacher learns from the labels, and both bundled models learn from it on raw text.
Training resumes after a kill. WORK_FOLDER/models then takes the place of src/vietcoref/models.
"""

import argparse
import random
from dataclasses import replace
from pathlib import Path

import torch

from recipe import data
from recipe.diacritics import write_table
from vietcoref import Document
from vietcoref.text import tokenize
from vietcoref.text.diacritics import TABLE
from vietcoref.text.spelling import without_diacritics
from vietcoref.training.examples import Example, examples_of
from vietcoref.training.export import export
from vietcoref.training.lessons import FromLabels, FromTeacher
from vietcoref.training.loop import best_device, fit
from vietcoref.training.network import CorefNetwork
from vietcoref.training.settings import Settings
from vietcoref.training.vocabulary import choose_pieces, save_pruned

ENCODERS = {
    "large": "FacebookAI/xlm-roberta-large",
    "base": "FacebookAI/xlm-roberta-base",
    "mini": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
}
VOCABULARY_SIZE = 18_000
LEARNED = ("kinds", "members", "relations", "types")
SHORT_LENGTHS = (40, 60, 100, 160)  # tokens
TEACHING = Settings(epochs=6, encoder_rate=5e-5, batch_tokens=6144, careless_share=0.03, loader_processes=3)
DISTILLING = Settings(
    epochs=3,
    encoder_rate=2.2e-4,
    head_rate=7e-4,
    lowest_rate_share=0.5,
    batch_tokens=12288,
    careless_share=0.2,
    loader_processes=12,
)


def prune_encoders(work: Path) -> None:
    if all((work / name / "model.safetensors").exists() for name in ENCODERS):
        return
    readings = (tokenize(document.text) for document in data.raw().values())
    texts = ["".join(" " * spaced + word for word, spaced in zip(t.words, t.spaced, strict=True)) for t in readings]
    texts += [text.lower() for text in texts[::8]] + [" ".join(map(without_diacritics, t.split())) for t in texts[1::8]]
    pieces = choose_pieces(ENCODERS["base"], texts, VOCABULARY_SIZE)
    for name, encoder in ENCODERS.items():
        save_pruned(encoder, pieces, work / name)


def trained_teacher(work: Path) -> CorefNetwork:
    torch.manual_seed(0)
    network = CorefNetwork.from_encoder(work / "large", learned=LEARNED).to(best_device())
    weights = work / "teacher.pt"
    if weights.exists():
        network.load_state_dict(torch.load(weights, map_location="cpu"))
    else:
        settings = replace(TEACHING, progress=True)
        fit(
            FromLabels(network, settings.careless_share), labelled_examples(), settings, weights.with_suffix(".partial")
        )
        torch.save(network.state_dict(), weights)
    return network.eval()


def students(work: Path) -> dict[str, CorefNetwork]:
    torch.manual_seed(0)
    return {
        "default": CorefNetwork.from_encoder(work / "base", layers=8, learned=LEARNED).to(best_device()),
        "fast": CorefNetwork.from_encoder(work / "mini", mention_size=256, learned=LEARNED).to(best_device()),
    }


def labelled_examples() -> list[Example]:
    return [example for file in data.training_files() for example in examples_of(file)]


def distilling_examples() -> list[Example]:
    """The raw texts; the labelled ones, which the teacher knows best; and short cuts, as users also send."""
    texts, rng = data.unlabelled_training_texts(), random.Random(0)
    cuts = [next(examples_of([Document(text.text[:1500])], rng.choice(SHORT_LENGTHS))) for text in texts]
    return [*examples_of(texts), *labelled_examples(), *cuts]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    work = parser.parse_args().work
    (work / "models").mkdir(parents=True, exist_ok=True)
    write_table((document.text for document in data.unlabelled_training_texts()), work / "models" / TABLE.name)
    prune_encoders(work)
    teacher = trained_teacher(work)
    models = students(work)
    lesson = FromTeacher(teacher, list(models.values()), DISTILLING.careless_share)
    fit(lesson, distilling_examples(), replace(DISTILLING, progress=True), work / "students.partial")
    for name, network in models.items():
        export(network, work / "models" / name)


if __name__ == "__main__":
    main()
