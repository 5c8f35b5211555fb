"""NoisyBlue's entry point, which ties its rules to the core's contract."""

from aoe_tui.api import Character, Displayable, Game, PlainUseRules, TableRules, message
from aoe_tui.games.noisyblue.checks import CHECK
from aoe_tui.games.noisyblue.clash import CLASH
from aoe_tui.games.noisyblue.contest import OPPOSE
from aoe_tui.games.noisyblue.guide import NoisyBlueSkillGuide
from aoe_tui.games.noisyblue.habits import Board
from aoe_tui.games.noisyblue.palette import check_lines
from aoe_tui.games.noisyblue.panels import NoisyBluePanels
from aoe_tui.games.noisyblue.sheet import FIELDS, ITEMS, SKILLS, Sheet, Skill, report


class NoisyBlue(Game[Sheet]):
    """The rules of NoisyBlue.

    The rulebook excerpt has checks only, so fights use the common turn tracker.
    """

    name = "noisyblue"
    titles = {"en": "NoisyBlue", "ja": "NoisyBlue"}
    sheet = Sheet
    skill = Skill
    board = Board
    rules = TableRules(initiative="individual")
    fields = FIELDS
    collections = (SKILLS, ITEMS)
    verbs = (CHECK, OPPOSE, CLASH, PlainUseRules(SKILLS).verb)
    rolls_initiative = False
    main_verb = "clash"
    shortcuts = (("o", "oppose"),)
    panels = NoisyBluePanels()
    skill_guide = NoisyBlueSkillGuide()
    check_lines = staticmethod(check_lines)
    report = staticmethod(report)

    def lasting_values(self, who: Character[Sheet]) -> list[tuple[Displayable, int]]:
        sheet = who.sheet
        max_mp = (message("word.max-mp.label"), sheet.max_mp)
        return [max_mp, *sheet.stats.items(), *sheet.levels.items()]
