"""The 2D6 checks as lines of another tool's chat palette."""

from aoe_tui.api import CheckLine, View, label, message
from aoe_tui.games.verse.sheet import MECH_STATS, PERSONAL_STATS, Hero, Sheet


def check_lines(view: View[Sheet], who: Hero) -> list[CheckLine]:
    """Return 2D6 with each stat, with each stat of their mech, and with each skill's level."""
    lines = [CheckLine("2D6+{stats." + stat + "}", label("term", stat)) for stat in PERSONAL_STATS]
    if who.sheet.mech:
        for stat in MECH_STATS:
            name = message("check-line.mech", stat=label("term", stat))
            lines.append(CheckLine("2D6+{mech-stats." + stat + "}", name))
    for skill, level in who.sheet.levels.items():
        if level:
            lines.append(CheckLine(f"2D6+{level}", skill))
    return lines
