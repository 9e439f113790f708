"""The two ways to teach: from labelled documents, and from larger networks on raw text."""

import random
from collections.abc import Sequence
from typing import Protocol, TypeVar

import torch
from torch import Tensor

from vietcoref.training.batches import Inputs, Labels, collate_inputs, collate_labels
from vietcoref.training.candidates import choose_candidates, encode, link
from vietcoref.training.examples import UNKNOWN, Example, carelessly_typed
from vietcoref.training.losses import label_targets, loss, mention_rows, teacher_targets
from vietcoref.training.network import CorefNetwork
from vietcoref.training.network.linker import LinkerOutput

Batch = TypeVar("Batch")


class Lesson(Protocol[Batch]):
    learners: Sequence[CorefNetwork]

    def collate(self, examples: Sequence[Example], rng: random.Random) -> Batch:
        """Runs on the CPU, maybe in another process."""

    def loss(self, batch: Batch) -> Tensor: ...


class FromLabels:
    def __init__(self, network: CorefNetwork, careless_share: float) -> None:
        self.learners: Sequence[CorefNetwork] = [network]
        self._careless_share = careless_share

    def collate(self, examples: Sequence[Example], rng: random.Random) -> tuple[Inputs, Labels]:
        typed = [carelessly_typed(example.tokens, self._careless_share, rng) for example in examples]
        return collate_inputs(typed, self.learners[0].windower), collate_labels(examples)

    def loss(self, batch: tuple[Inputs, Labels]) -> Tensor:
        (network,), (inputs, labels) = self.learners, batch
        with _mixed_precision(network):
            states, span_logits = encode(network, inputs)
            rows = mention_rows(labels, span_logits)
            candidates = choose_candidates(rows != UNKNOWN, span_logits, inputs.lengths)
            output = link(network, inputs, states, candidates.loose_spans, candidates.present)
        return loss(span_logits, output, candidates, label_targets(labels, rows, candidates))


class FromTeachers:
    """Students match the teachers' mean logits. Teachers read clean text; students may get it carelessly typed.

    All teachers share one vocabulary.
    """

    def __init__(
        self, teachers: Sequence[CorefNetwork], students: Sequence[CorefNetwork], careless_share: float
    ) -> None:
        self.learners = students
        self._teachers = [teacher.eval() for teacher in teachers]
        self._careless_share = careless_share

    def collate(self, examples: Sequence[Example], rng: random.Random) -> list[Inputs]:
        clean = [example.tokens for example in examples]
        typed = [carelessly_typed(tokens, self._careless_share, rng) for tokens in clean]
        for_students = (collate_inputs(typed, student.windower) for student in self.learners)
        return [collate_inputs(clean, self._teachers[0].windower), *for_students]

    def loss(self, batch: list[Inputs]) -> Tensor:
        clean, *typed = batch
        with _mixed_precision(self.learners[0]):
            read = [encode(student, inputs) for student, inputs in zip(self.learners, typed, strict=True)]
            with torch.no_grad():
                states, logits = zip(*(encode(teacher, clean) for teacher in self._teachers), strict=True)
                span_logits = _mean(logits)
                proposals = torch.stack([span_logits, *(own for _, own in read)]).amax(0)
                candidates = choose_candidates(span_logits > 0, proposals, clean.lengths)
                verdicts = [
                    link(teacher, clean, own, candidates.spans, candidates.present)
                    for teacher, own in zip(self._teachers, states, strict=True)
                ]
            outputs = [
                link(student, inputs, own, candidates.loose_spans, candidates.present)
                for student, inputs, (own, _) in zip(self.learners, typed, read, strict=True)
            ]
        targets = teacher_targets(span_logits, LinkerOutput(*map(_mean, zip(*verdicts, strict=True))), candidates)
        losses = [loss(own, output, candidates, targets) for (_, own), output in zip(read, outputs, strict=True)]
        return torch.stack(losses).sum()


def _mean(tensors: Sequence[Tensor]) -> Tensor:
    return torch.stack(tuple(tensors)).mean(0)


def _mixed_precision(network: CorefNetwork) -> torch.autocast:
    """bfloat16 doubles the speed where the hardware has it, and is slow where it is emulated."""
    if network.device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = network.device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.autocast(network.device.type, torch.bfloat16, enabled=native)
