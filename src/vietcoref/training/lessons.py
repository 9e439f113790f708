"""The two ways to teach: from labelled documents, and from a larger network on raw text."""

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


class FromTeacher:
    """Students match the teacher's probabilities. It reads clean text; they may get it carelessly typed."""

    def __init__(self, teacher: CorefNetwork, students: Sequence[CorefNetwork], careless_share: float) -> None:
        self.learners = students
        self._teacher = teacher.eval()
        self._careless_share = careless_share

    def collate(self, examples: Sequence[Example], rng: random.Random) -> list[Inputs]:
        clean = [example.tokens for example in examples]
        typed = [carelessly_typed(tokens, self._careless_share, rng) for tokens in clean]
        for_students = (collate_inputs(typed, student.windower) for student in self.learners)
        return [collate_inputs(clean, self._teacher.windower), *for_students]

    def loss(self, batch: list[Inputs]) -> Tensor:
        clean, *typed = batch
        with _mixed_precision(self._teacher):
            read = [encode(student, inputs) for student, inputs in zip(self.learners, typed, strict=True)]
            with torch.no_grad():
                states, span_logits = encode(self._teacher, clean)
                proposals = torch.stack([span_logits, *(own for _, own in read)]).amax(0)
                candidates = choose_candidates(span_logits > 0, proposals, clean.lengths)
                verdict = link(self._teacher, clean, states, candidates.spans, candidates.present)
            outputs = [
                link(student, inputs, own, candidates.loose_spans, candidates.present)
                for student, inputs, (own, _) in zip(self.learners, typed, read, strict=True)
            ]
        targets = teacher_targets(span_logits, verdict, candidates)
        losses = [loss(own, output, candidates, targets) for (_, own), output in zip(read, outputs, strict=True)]
        return torch.stack(losses).sum()


def _mixed_precision(network: CorefNetwork) -> torch.autocast:
    """bfloat16 doubles the speed where the hardware has it, and is slow where it is emulated."""
    if network.device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = network.device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.autocast(network.device.type, torch.bfloat16, enabled=native)
