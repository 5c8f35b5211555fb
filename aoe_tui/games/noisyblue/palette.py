"""The 1D20 checks as lines of another tool's chat palette."""

from aoe_tui.api import CheckLine, View, boosted
from aoe_tui.games.noisyblue.attempts import MAX_ROLLED_VALUE
from aoe_tui.games.noisyblue.sheet import Person, Sheet, boosted_stats


def check_lines(view: View[Sheet], who: Person) -> list[CheckLine]:
    """Return a roll at or under each stat and skill. A value of 20 or more is rolled as 19."""
    values = [*boosted_stats(boosted(view, who)).items(), *who.sheet.levels.items()]
    return [CheckLine(f"1D20<={min(value, MAX_ROLLED_VALUE)}", name) for name, value in values]
