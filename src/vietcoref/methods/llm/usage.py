"""What a run cost, and the paper's response consistency."""

from dataclasses import astuple, dataclass


@dataclass(frozen=True)
class Usage:
    """The first three count replies, cached ones too, so a rerun reports the same consistency."""

    usable: int = 0  # as they came
    cleaned: int = 0
    unusable: int = 0
    cached: int = 0
    prompt_tokens: int = 0  # as the server counts them, and only those paid for in this run
    completion_tokens: int = 0

    @property
    def replies(self) -> int:
        return self.usable + self.cleaned + self.unusable

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    def __str__(self) -> str:
        usable, cleaned, unusable = (count / max(self.replies, 1) for count in astuple(self)[:3])
        return (
            f"replies: {self.replies:,} ({self.cached:,} cached); usable as they came: {usable:.1%}, "
            f"after clean-up: {cleaned:.1%}, not at all: {unusable:.1%}; "
            f"tokens: {self.prompt_tokens:,} in, {self.completion_tokens:,} out"
        )
