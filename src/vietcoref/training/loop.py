"""The optimisation loop, with checkpoints."""

import hashlib
import random
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic

import torch
from torch import nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.utils.data import DataLoader, Dataset
from tqdm import tqdm

from vietcoref.errors import InputError
from vietcoref.training.batches import plan_batches
from vietcoref.training.examples import Example
from vietcoref.training.lessons import Batch, Lesson
from vietcoref.training.network import CorefNetwork
from vietcoref.training.settings import Settings

_WARM_UP = 0.06
_LAYER = re.compile(r"\.(\d+)\.")
# cuDNN's attention plans anew for every shape, and no two batches have the same.
_ATTENTION_KERNELS = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


def best_device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def fit(lesson: Lesson[Any], examples: Sequence[Example], settings: Settings, checkpoint: Path | None = None) -> None:
    """Train the lesson's learners in place, going on from `checkpoint` if it is there."""
    learners = nn.ModuleList(lesson.learners).train()
    device = lesson.learners[0].device
    plan = plan_batches(examples, settings.epochs, settings.batch_tokens, settings.seed)
    groups = [group for learner in lesson.learners for group in _parameter_groups(learner, settings)]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), eps=1e-6, fused=True)
    peaks = [group["lr"] for group in optimizer.param_groups]
    saved = _Checkpoint(checkpoint, _fingerprint(examples, settings, learners), learners, optimizer)
    done, saved_at = saved.restore(), time.monotonic()
    loader = DataLoader(
        _Steps(lesson, examples, plan, settings.seed),
        batch_size=None,
        sampler=range(done, len(plan)),
        num_workers=settings.loader_processes,
        pin_memory=device.type == "cuda",
    )
    progress = tqdm(
        loader, "training", len(plan), initial=done, unit="step", disable=None if settings.progress else True
    )
    for step, batch in enumerate(progress, done):
        torch.manual_seed(settings.seed * len(plan) + step)
        share = min((step + 1) / (_WARM_UP * len(plan)), (1 - step / len(plan)) / (1 - _WARM_UP), 1)
        for group, peak in zip(optimizer.param_groups, peaks, strict=True):
            group["lr"] = peak * share
        with sdpa_kernel(_ATTENTION_KERNELS):
            loss = lesson.loss([type(part)(*(x.to(device, non_blocking=True) for x in part)) for part in batch])
        loss.backward()
        for learner in learners:
            nn.utils.clip_grad_norm_(learner.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        if step % 10 == 0:
            progress.set_postfix(loss=f"{loss.item():.3f}", refresh=False)
        if time.monotonic() - saved_at >= settings.checkpoint_seconds:
            saved.save(step + 1)
            saved_at = time.monotonic()
    learners.eval()


def _parameter_groups(network: CorefNetwork, settings: Settings) -> list[dict[str, Any]]:
    """Lower layers learn more slowly. The embeddings count as layer 0, and freeze with any other."""
    layers = network.encoder.transformer.config.num_hidden_layers
    groups: dict[tuple[float, float], list[nn.Parameter]] = {}
    for name, parameter in network.named_parameters():
        rate = settings.head_rate
        if name.startswith("encoder.transformer."):
            layer = _LAYER.search(name)
            depth = int(layer[1]) + 1 if layer else 0
            parameter.requires_grad = not settings.frozen_layers or depth > settings.frozen_layers
            rate = settings.encoder_rate * settings.lowest_rate_share ** (1 - depth / layers)
        if parameter.requires_grad:
            groups.setdefault((rate, 0.01 if parameter.ndim > 1 else 0.0), []).append(parameter)
    return [{"params": group, "lr": rate, "weight_decay": decay} for (rate, decay), group in groups.items()]


def _fingerprint(examples: Sequence[Example], settings: Settings, learners: nn.Module) -> str:
    digest = hashlib.sha256(repr((settings, learners)).encode())
    for example in examples:
        digest.update(" ".join(example.tokens.words).encode() + example.mentions.tobytes() + example.ties.tobytes())
    return digest.hexdigest()


@dataclass
class _Steps(Dataset[Batch], Generic[Batch]):
    lesson: Lesson[Batch]
    examples: Sequence[Example]
    plan: list[list[int]]
    seed: int

    def __getitem__(self, step: int) -> Batch:
        return self.lesson.collate([self.examples[at] for at in self.plan[step]], random.Random(f"{self.seed} {step}"))


@dataclass
class _Checkpoint:
    path: Path | None
    fingerprint: str
    learners: nn.Module
    optimizer: torch.optim.Optimizer

    def restore(self) -> int:
        """The number of steps already done."""
        if self.path is None or not self.path.exists():
            return 0
        state = torch.load(self.path, map_location="cpu")
        if state["fingerprint"] != self.fingerprint:
            raise InputError(f"{self.path} is from a run with other files or settings; delete it to start afresh")
        self.learners.load_state_dict(state["weights"])
        self.optimizer.load_state_dict(state["optimizer"])
        return int(state["step"])

    def save(self, step: int) -> None:
        if self.path is not None:
            state = {"weights": self.learners.state_dict(), "optimizer": self.optimizer.state_dict()}
            self.path.parent.mkdir(parents=True, exist_ok=True)
            unfinished = self.path.with_suffix(".new")
            torch.save({**state, "step": step, "fingerprint": self.fingerprint}, unfinished)
            unfinished.replace(self.path)
