"""How to train. Free of PyTorch, so that the command line can show the defaults without it."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Settings:
    """The defaults suit new heads on a base-sized encoder."""

    epochs: int = 6
    encoder_rate: float = 7e-5
    head_rate: float = 5e-4
    lowest_rate_share: float = 0.3  # the embeddings' learning rate, as a share of the top layer's
    frozen_layers: int = 0  # counted from the bottom; the embeddings freeze with them
    batch_tokens: int = 1024
    careless_share: float = 0.1  # of examples shown without capitals or diacritics
    seed: int = 0
    # These do not change the result, so a run may resume with others.
    checkpoint_seconds: float = field(default=60, repr=False)
    loader_processes: int = field(default=0, repr=False)
    progress: bool = field(default=False, repr=False)


# Gentle enough to keep what a trained model knows while it learns from a few dozen documents.
FINE_TUNING = Settings(epochs=4, encoder_rate=2e-5, head_rate=5e-5, frozen_layers=4)
