"""The network, one module a stage. Shapes use B documents, T tokens, M candidate mentions."""

from vietcoref.training.network.whole import CorefNetwork

__all__ = ["CorefNetwork"]
