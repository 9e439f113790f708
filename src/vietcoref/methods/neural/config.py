"""A model folder's layout and settings."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from vietcoref.document import RELATION_TYPES
from vietcoref.errors import ModelError

BUNDLED = Path(__file__).parents[2] / "models"
CONFIG_FILE = "vietcoref.json"
TOKENIZER_FILE = "tokenizer.json"
GRAPHS = ("encoder", "pooler", "linker")
FORMAT_VERSION = 1

# What the linker predicts for a pair of mentions besides coreference. MEMBER runs from a group to a member.
TIES = (*RELATION_TYPES, "MEMBER")
# A span whose first score passes this logit (about 8%) is shown to the linker, which has the last word.
CANDIDATE_LOGIT = -2.5


@dataclass(frozen=True)
class ModelConfig:
    """What inference must know beyond the graphs."""

    start_piece: int  # opens a window
    end_piece: int  # closes a window, and stands for a paragraph break
    window: int = 512  # pieces in one encoder call, context included
    context_before: int = 96
    context_after: int = 32
    longest_mention: int = 32  # tokens
    mention_size: int = 384
    linker_layers: int = 2
    # Heads that no training file had labels for hold noise, so their output is left unknown.
    learned: tuple[str, ...] = ()
    format_version: int = FORMAT_VERSION

    @classmethod
    def read(cls, folder: Path) -> Self:
        fields = json.loads((folder / CONFIG_FILE).read_bytes())
        if fields["format_version"] > FORMAT_VERSION:
            raise ModelError(f"{folder} was written by a newer vietcoref; upgrade to use it")
        return cls(**{**fields, "learned": tuple(fields["learned"])})

    def write(self, folder: Path) -> None:
        (folder / CONFIG_FILE).write_text(json.dumps(asdict(self), indent=2) + "\n", "utf-8")
