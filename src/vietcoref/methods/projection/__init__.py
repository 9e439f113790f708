"""The projection paper's method: translate, resolve the English, align the words and carry the clusters back."""

from vietcoref.methods.projection.aligning import Aligner
from vietcoref.methods.projection.method import Projection, sentences
from vietcoref.methods.projection.segmenting import underthesea_words
from vietcoref.methods.projection.stanza_resolver import StanzaResolver
from vietcoref.methods.projection.translating import Translator

__all__ = ["Aligner", "Projection", "StanzaResolver", "Translator", "sentences", "underthesea_words"]
