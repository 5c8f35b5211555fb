"""Verse World's entry point, which ties its rules to the core's contract."""

from aoe_tui.api import Game, NamedEffects, PlainUseRules, Result, TableRules, View
from aoe_tui.games.verse import hero_points
from aoe_tui.games.verse.board import Board, board_of
from aoe_tui.games.verse.casting import CAST
from aoe_tui.games.verse.checks import CHECK
from aoe_tui.games.verse.contest import OPPOSE
from aoe_tui.games.verse.guide import VerseSkillGuide
from aoe_tui.games.verse.palette import check_lines
from aoe_tui.games.verse.panels import VersePanels
from aoe_tui.games.verse.sheet import FIELDS, ITEMS, SKILLS, Sheet, Skill


class _UseRules(PlainUseRules):
    """The plain rules of `use`, except that a spell needs `cast`."""

    def other_verb(self, thing: NamedEffects) -> str | None:
        if isinstance(thing, Skill) and thing.is_spell:
            return "cast"
        return None


class VerseWorld(Game[Sheet]):
    """The rules of Verse World.

    The rulebook excerpt has no combat chapter, so fights use the common turn tracker.
    """

    name = "verse"
    titles = {"en": "Verse World", "ja": "ヴァース・ワールド"}
    sheet = Sheet
    skill = Skill
    board = Board
    rules = TableRules(initiative="individual")
    fields = FIELDS
    collections = (SKILLS, ITEMS)
    verbs = (CHECK, OPPOSE, CAST, *hero_points.VERBS, _UseRules(SKILLS).verb)
    rolls_initiative = False
    main_verb = "oppose"
    shortcuts = (("m", "cast"), ("H", "hero"))
    panels = VersePanels()
    skill_guide = VerseSkillGuide()
    check_lines = staticmethod(check_lines)

    def table_report(self, view: View[Sheet]) -> Result:
        return {"scenario": board_of(view).scenario}
