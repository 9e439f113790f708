"""The narrative paper's method: a large language model groups numbered mentions."""

from vietcoref.methods.llm.method import LLM
from vietcoref.methods.llm.reply import ReplyError
from vietcoref.methods.llm.usage import Usage

__all__ = ["LLM", "ReplyError", "Usage"]
