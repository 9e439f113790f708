"""The three calls that inference makes of a network, and their ONNX Runtime implementation."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from vietcoref.methods.neural.config import GRAPHS
from vietcoref.methods.neural.windows import Ints

Floats = NDArray[np.float32]

# This fused kernel is slower than its parts, by a sixth of the encoder's time.
_SLOWER_FUSIONS = ["SkipLayerNormFusion"]


class PairScores(NamedTuple):
    """The linker's logits for some candidate mentions in reading order."""

    correction: Floats  # [mentions]: added to the first score that it is a mention
    kinds: Floats  # [mentions, kinds]
    types: Floats  # [mentions, types]
    antecedents: Floats  # [mention, earlier mention], against 0 for having none
    same_entity: Floats  # [mentions, mentions]
    ties: Floats  # [ties, head, tail]

    def among(self, kept: Sequence[int]) -> "PairScores":
        """The scores of the candidates at `kept` alone."""
        rows = np.array(kept, np.int64)
        return PairScores(
            *(single[rows] for single in self[:3]), *(pairs[..., rows[:, None], rows] for pairs in self[3:])
        )


def sigmoid(logits: Floats) -> Floats:
    return np.asarray((np.tanh(logits / 2) + 1) / 2, np.float32)


class Network(Protocol):
    """Training implements this too, so that one decoder serves both. Every call is thread-safe."""

    def encode(self, pieces: Ints, anchors: Ints) -> tuple[Floats, Floats]:
        """One window's token states, and its span logits by [first token, length - 1]."""

    def pool(self, states: Floats, features: Ints, spans: Ints) -> tuple[Floats, Floats]:
        """A vector and a row of traits for each [first, last] span of a window."""

    def link(self, vectors: Floats, traits: Floats) -> PairScores: ...


class OnnxNetwork:
    """Each call runs on one thread, so the cores are used by making several at once."""

    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4  # failures reach the caller as exceptions
        self._encoder, self._pooler, self._linker = (
            onnxruntime.InferenceSession(
                folder / f"{graph}.onnx", options, ["CPUExecutionProvider"], disabled_optimizers=_SLOWER_FUSIONS
            )
            for graph in GRAPHS
        )

    # Dynamic int8 takes its scale from the whole input, so each call holds one unpadded window.
    def encode(self, pieces: Ints, anchors: Ints) -> tuple[Floats, Floats]:
        states, span_logits = _run(self._encoder, pieces=pieces, anchors=anchors)
        return states, span_logits

    def pool(self, states: Floats, features: Ints, spans: Ints) -> tuple[Floats, Floats]:
        vectors, traits = _run(self._pooler, states=states, features=features, spans=spans)
        return vectors, traits

    def link(self, vectors: Floats, traits: Floats) -> PairScores:
        return PairScores(*_run(self._linker, vectors=vectors, traits=traits))


def _run(session: onnxruntime.InferenceSession, **inputs: Ints | Floats) -> list[Floats]:
    return [output[0] for output in session.run(None, {name: array[None] for name, array in inputs.items()})]
