"""How the quality that a craft check rolls becomes an item's rank and value (3.14-4)."""

from math import ceil

from aoe_tui.games.aoe.character.kit import RANKS, Rank

QUALITY_PER_RANK = 25
BONUS_PER_BAND_ABOVE_EX = 2


def min_quality(rank: Rank) -> int:
    """Return the lowest quality that is of this rank."""
    return RANKS.index(rank) * QUALITY_PER_RANK + 1


def rank_of(quality: int) -> Rank:
    """Return the rank of a quality of 1 or more. Anything above EX is still EX."""
    band = min(_band_of(quality), len(RANKS))
    return RANKS[band - 1]


def value_bonus(quality: int, listed_rank: Rank) -> int:
    """Return what a quality adds to the value of an item that is normally of `listed_rank`.

    That is +1 for each rank above it, -1 for each below, and +2 for each band begun above EX.
    """
    ranks_gained = RANKS.index(rank_of(quality)) - RANKS.index(listed_rank)
    bands_above_ex = max(0, _band_of(quality) - len(RANKS))
    return ranks_gained + bands_above_ex * BONUS_PER_BAND_ABOVE_EX


def _band_of(quality: int) -> int:
    """Return 1 for a quality of 1 to 25, 2 for 26 to 50, and so on without end."""
    return ceil(quality / QUALITY_PER_RANK)
