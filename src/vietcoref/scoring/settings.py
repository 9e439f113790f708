"""What a score depends on besides the two files."""

from dataclasses import dataclass
from typing import Literal, get_args

from vietcoref.errors import InputError

Match = Literal["exact", "partial"]
Average = Literal["pooled", "documents"]

MATCHES: tuple[Match, ...] = get_args(Match)
AVERAGES: tuple[Average, ...] = get_args(Average)


@dataclass(frozen=True)
class Settings:
    """The defaults are the reference scorer's."""

    singletons: bool = True
    people: bool = False
    match: Match = "exact"
    average: Average = "pooled"
    by: str | None = None
    bootstrap: int = 0
    by_token: bool = False

    def __post_init__(self) -> None:
        for name, choices in (("match", MATCHES), ("average", AVERAGES)):
            if getattr(self, name) not in choices:
                raise InputError(f"{name} is {getattr(self, name)!r}, not one of {', '.join(choices)}")
        if self.bootstrap < 0:
            raise InputError(f"bootstrap is a number of resamples, not {self.bootstrap}")

    def __str__(self) -> str:
        parts = [
            f"singletons {'kept' if self.singletons else 'dropped'}",
            "people only" if self.people else "all entities",
            f"{self.match} match{' by token position' * self.by_token}",
            "pooled counts" if self.average == "pooled" else "mean over documents",
        ]
        return ", ".join(parts) + f", 95% intervals from {self.bootstrap:,} resamples" * bool(self.bootstrap)
