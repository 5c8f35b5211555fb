"""The psychic d100 game, as the core sees it."""

from aoe_tui.api import (
    ITEMS,
    ActionContext,
    Check,
    Game,
    NamedEffects,
    PlainUseRules,
    Pool,
    TableRules,
    Term,
    TypedTotal,
    nonzero_terms,
)
from aoe_tui.games.psychic import checks, combat
from aoe_tui.games.psychic.panels import PsychicPanels
from aoe_tui.games.psychic.sheet import FIELDS, SKILLS, Board, Psychic, Sheet, Skill, validate

MAX_APPS = 4


class _Using(PlainUseRules):
    def other_verb(self, thing: NamedEffects) -> str | None:
        return "attack" if isinstance(thing, Skill) and thing.attacks else None


class PsychicGame(Game[Sheet]):
    name = "psychic"
    titles = {"en": "the psychic d100 game", "ja": "d100のサイキックTRPG"}
    sheet = Sheet
    board = Board
    rules = TableRules(initiative="individual", one_more="miss", counterattack="on")
    fields = FIELDS
    collections = (SKILLS, ITEMS)
    verbs = (*checks.VERBS, *combat.VERBS, _Using(SKILLS).verb)
    shortcuts = (("o", "oppose"),)
    panels = PsychicPanels()

    validate = staticmethod(validate)
    covers_area = staticmethod(combat.covers_area)
    strike = staticmethod(combat.strike)
    answer = staticmethod(combat.answer)
    choose = staticmethod(combat.choose)
    require_healable = staticmethod(combat.require_healable)
    harmed = staticmethod(combat.harmed)
    fight_ends = staticmethod(combat.fight_ends)

    def initiative(
        self, ctx: ActionContext[Sheet], who: Psychic, given: TypedTotal | None
    ) -> Check:
        apps = min(MAX_APPS, sum(skill.app for skill in who.sheet.skills))
        return Check((Pool(1, 10),), nonzero_terms(Term(apps, "apps")), given=given)
