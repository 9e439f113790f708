"""Facts about mentions that need no learning: wording, distance, nesting and who is speaking."""

import torch
from torch import Tensor

from vietcoref.methods.neural.features import Column

PAIR_FEATURES = 32

_SINGLE_TRAITS = 11
_WORDS_COMPARED = 6
_BAG_SIZE = 1021
_EXACT_IN_FLOAT = 2**24 - 3
_FARTHEST = 1500  # tokens; whatever lies beyond, as in a book, looks this far away


def gather_rows(table: Tensor, rows: Tensor) -> Tensor:
    """[B, T, C] by [B, M] to [B, M, C]."""
    return table.gather(1, rows[..., None].expand(-1, -1, table.shape[-1]))


def span_traits(features: Tensor, first: Tensor, last: Tensor) -> Tensor:
    """[B, M, traits], from the token features."""
    totals = features.cumsum(1)
    at_first, at_last = gather_rows(features, first), gather_rows(features, last)
    inside = gather_rows(totals, last) - gather_rows(totals, first) + at_first
    single = [
        at_first[..., Column.POSITION],
        at_last[..., Column.POSITION],
        at_first[..., Column.SENTENCE],
        at_first[..., Column.PARAGRAPH],
        at_first[..., Column.TURN],
        at_first[..., Column.WORD],
        at_last[..., Column.WORD],
        inside[..., Column.WORD],
        inside[..., Column.NAME],
        inside[..., Column.INITIAL],
        at_last[..., Column.ACRONYM],
    ]
    closing = torch.maximum(last[..., None] - torch.arange(_WORDS_COMPARED, device=last.device), first[..., None])
    bags = [features[..., c].gather(1, closing.flatten(1)).view_as(closing) for c in (Column.WORD, Column.NAME)]
    slots = [torch.where(bag > 0, bag % _BAG_SIZE + 1, 0) for bag in bags]
    return torch.cat([torch.stack(single, dim=-1) % _EXACT_IN_FLOAT, *slots], dim=-1).float()


def pair_features(traits: Tensor) -> Tensor:
    """[B, PAIR_FEATURES, M, M]"""
    single, words, names = traits.split([_SINGLE_TRAITS, _WORDS_COMPARED, _WORDS_COMPARED], dim=-1)
    start, end, sentence, paragraph, turn, first, last, phrase, name, initials, acronym = single.split(1, dim=-1)
    rank = torch.ones_like(start).cumsum(1)
    ranks, sentences, paragraphs, turns = ((x - x.mT).abs() for x in (rank, sentence, paragraph, turn))
    gap = torch.maximum(start - end.mT, start.mT - end)
    contains = (start <= start.mT) & (end >= end.mT)
    abbreviates = (acronym == initials.mT) & (acronym > 0)
    spoken = (turn > 0).expand_as(gap)
    both_spoken = spoken & spoken.mT
    word_share, name_share = _shared(words), _shared(names)
    flags = [
        *(x == x.mT for x in (phrase, first, last, start, end)),
        (name == name.mT) & (name > 0),
        (name > 0) & (name.mT > 0),
        abbreviates | abbreviates.mT,
        contains,
        contains.mT,
        rank > rank.mT,
        ranks == 1,
        gap <= 0,
        gap == 1,
        gap == 2,
        sentences == 0,
        sentences == 1,
        paragraphs == 0,
        spoken,
        spoken.mT,
        *(both_spoken & (turns == apart) for apart in range(3)),
        both_spoken & (turn % 2 == (turn % 2).mT),
    ]
    amounts = [
        word_share,
        word_share.mT,
        name_share,
        name_share.mT,
        *(
            (x.clamp(0, most) + 1).log() / 3
            for x, most in [(gap, _FARTHEST), (ranks, 200), (sentences, 60), (paragraphs, 20)]
        ),
    ]
    return torch.cat([torch.stack(flags, dim=1).float(), torch.stack(amounts, dim=1)], dim=1)


def _shared(slots: Tensor) -> Tensor:
    """The share of each mention's words that each other mention has too. Slot 0 is no word."""
    bags = slots.new_zeros(*slots.shape[:2], _BAG_SIZE + 1).scatter(2, slots.long(), torch.ones_like(slots))[..., 1:]
    return (bags @ bags.mT) / bags.sum(-1, keepdim=True).clamp(min=1)
