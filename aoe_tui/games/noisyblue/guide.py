"""This game's part of the forms of skills and items."""

from aoe_tui.api import Character, SkillGuide, View
from aoe_tui.games.noisyblue.sheet import Sheet


class NoisyBlueSkillGuide(SkillGuide):
    """Starts a boost on a stat that the table uses, since the game names none."""

    def usual_stat(self, view: View[Sheet], who: Character[Sheet] | None) -> str | None:
        for someone in (who, *view.state.everyone):
            if someone and someone.sheet.stats:
                return next(iter(someone.sheet.stats))
        return None
