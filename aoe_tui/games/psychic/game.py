"""The psychic d100 game's entry point, which ties its rules to the core's contract."""

from aoe_tui.api import (
    GUARD,
    ActionContext,
    Character,
    Check,
    Displayable,
    Game,
    NamedEffects,
    PlainUseRules,
    Pool,
    TableRules,
    Term,
    TypedTotal,
    label,
    nonzero_terms,
)
from aoe_tui.games.psychic import attack_form, cards, combat, fallen, hit, tactics
from aoe_tui.games.psychic.checks import CHECK, OPPOSE
from aoe_tui.games.psychic.guide import PsychicSkillGuide
from aoe_tui.games.psychic.moves import PsychicMoves
from aoe_tui.games.psychic.palette import check_lines
from aoe_tui.games.psychic.panels import PsychicPanels
from aoe_tui.games.psychic.sheet import (
    FIELDS,
    ITEMS,
    SKILLS,
    STATS,
    Board,
    Psychic,
    Sheet,
    Skill,
    keep_marks,
    report,
    validate,
)

INITIATIVE_DIE = Pool(1, 10)
MAX_APP_BONUS = 4


class _UseRules(PlainUseRules):
    """The plain rules of `use`, except that an attack skill needs `attack`."""

    def other_verb(self, thing: NamedEffects) -> str | None:
        if isinstance(thing, Skill) and thing.is_attack:
            return "attack"
        return None


class PsychicGame(Game[Sheet]):
    """The rules of the psychic d100 game."""

    name = "psychic"
    titles = {"en": "the psychic d100 game", "ja": "d100のサイキックTRPG"}
    sheet = Sheet
    skill = Skill
    board = Board
    rules = TableRules(initiative="individual", one_more="miss", counterattack="on")
    fields = FIELDS
    collections = (SKILLS, ITEMS)
    verbs = (CHECK, OPPOSE, *attack_form.VERBS, GUARD, *fallen.VERBS, _UseRules(SKILLS).verb)
    shortcuts = (("o", "oppose"),)
    panels = PsychicPanels()
    moves = PsychicMoves()
    skill_guide = PsychicSkillGuide()
    check_lines = staticmethod(check_lines)

    validate = staticmethod(validate)
    report = staticmethod(report)
    transformed = staticmethod(keep_marks)
    covers_area = staticmethod(combat.covers_area)
    strike = staticmethod(combat.strike)
    defend = staticmethod(combat.defend)
    blow = staticmethod(combat.blow)
    damage_terms = staticmethod(hit.damage_terms)
    work_out_gear = staticmethod(hit.work_out_protection)
    is_weak_to = staticmethod(hit.is_weak_to)
    immunity = staticmethod(hit.immunity)
    advice_reasons = staticmethod(attack_form.advice_reasons)
    choose = staticmethod(tactics.choose)
    require_healable = staticmethod(fallen.require_healable)
    dies_at_zero = staticmethod(cards.is_monster)
    death_event = staticmethod(cards.death_event)
    condition_changed = staticmethod(cards.update_card)
    session_ends = staticmethod(cards.put_cards_away)
    fight_ends = staticmethod(fallen.fight_ends)

    def lasting_values(self, who: Character[Sheet]) -> list[tuple[Displayable, int]]:
        return [(label("stat", stat), who.sheet.stat(stat)) for stat in STATS]

    def initiative(
        self, ctx: ActionContext[Sheet], who: Psychic, given: TypedTotal | None
    ) -> Check:
        """Return 1D10 plus 1 for each app skill, up to 4."""
        apps = [skill for skill in who.sheet.skills if skill.app]
        bonus = Term(min(MAX_APP_BONUS, len(apps)), "apps")
        return Check((INITIATIVE_DIE,), nonzero_terms(bonus), given=given)
