"""The percent checks as lines of another tool's chat palette."""

from aoe_tui.api import CheckLine, View, label
from aoe_tui.games.psychic.sheet import STATS, Psychic, Sheet


def check_lines(view: View[Sheet], who: Psychic) -> list[CheckLine]:
    """Return a roll of 1D100 at or under each stat."""
    return [CheckLine("1D100<={" + stat + "}", label("stat", stat)) for stat in STATS]
