"""Verse World, as the core sees it. The excerpt has no combat chapter, so fights use the common tracker."""

from aoe_tui.api import ITEMS, Game, NamedEffects, PlainUseRules, Result, TableRules, View
from aoe_tui.games.verse import heroes
from aoe_tui.games.verse.checks import CHECK
from aoe_tui.games.verse.contest import OPPOSE
from aoe_tui.games.verse.magic import CAST
from aoe_tui.games.verse.panels import VersePanels
from aoe_tui.games.verse.sheet import FIELDS, SKILLS, Board, Sheet, Skill, board


class _Using(PlainUseRules):
    def other_verb(self, thing: NamedEffects) -> str | None:
        return "cast" if isinstance(thing, Skill) and thing.is_spell else None


class VerseWorld(Game[Sheet]):
    name = "verse"
    titles = {"en": "Verse World", "ja": "ヴァース・ワールド"}
    sheet = Sheet
    board = Board
    rules = TableRules(initiative="individual")
    fields = FIELDS
    collections = (SKILLS, ITEMS)
    verbs = (CHECK, OPPOSE, CAST, *heroes.VERBS, _Using(SKILLS).verb)
    rolls_initiative = False
    main_verb = "oppose"
    shortcuts = (("m", "cast"), ("H", "hero"))
    panels = VersePanels()

    def table_report(self, view: View[Sheet]) -> Result:
        return {"scenario": board(view).scenario}
