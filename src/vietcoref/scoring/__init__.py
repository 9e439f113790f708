"""Score a response against a key. Each metric is one module that turns a document into counts."""

from vietcoref.scoring.counts import Score
from vietcoref.scoring.scorer import score
from vietcoref.scoring.scores import Scores
from vietcoref.scoring.settings import Settings

__all__ = ["Score", "Scores", "Settings", "score"]
