"""Verse World's entry point, which ties its rules to the core's contract."""

from aoe_tui.api import (
    ActionContext,
    Character,
    Displayable,
    Game,
    MissedClue,
    NamedEffects,
    PlainUseRules,
    Result,
    TableRules,
    View,
    label,
    message,
    resource_pools,
)
from aoe_tui.games.verse import hero_points
from aoe_tui.games.verse.board import Board, board_of
from aoe_tui.games.verse.casting import CAST
from aoe_tui.games.verse.checks import CHECK
from aoe_tui.games.verse.clash import CLASH
from aoe_tui.games.verse.contest import OPPOSE
from aoe_tui.games.verse.guide import VerseSkillGuide
from aoe_tui.games.verse.palette import check_lines
from aoe_tui.games.verse.panels import VersePanels
from aoe_tui.games.verse.sheet import (
    FIELDS,
    ITEMS,
    SKILLS,
    Hero,
    Sheet,
    Skill,
    boosted_protection,
    boosted_stats,
)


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
    verbs = (CHECK, OPPOSE, CLASH, CAST, *hero_points.VERBS, _UseRules(SKILLS).verb)
    rolls_initiative = False
    main_verb = "clash"
    shortcuts = (("m", "cast"), ("H", "hero"), ("o", "oppose"))
    panels = VersePanels()
    skill_guide = VerseSkillGuide()
    check_lines = staticmethod(check_lines)

    def report(self, who: Hero) -> Result:
        return {"stats": boosted_stats(who), "protection": boosted_protection(who)}

    def lasting_values(self, who: Character[Sheet]) -> list[tuple[Displayable, int]]:
        sheet = who.sheet
        return [
            (message("word.max-mp.label"), sheet.max_mp),
            (message("word.max-hep.label"), sheet.max_hep),
            *((label("stat", stat), value) for stat, value in sheet.stats.items()),
            *sheet.levels.items(),
        ]

    def clue_missed(self, ctx: ActionContext[Sheet], who: Hero, clue: MissedClue) -> None:
        board_of(ctx).missed_clues[who.id] = clue

    def can_pay(self, who: Hero, ability: NamedEffects) -> bool:
        if isinstance(ability, Skill) and ability.mp > who.sheet.mp:
            return False
        return super().can_pay(who, ability)

    def pay(self, ctx: ActionContext[Sheet], who: Hero, ability: NamedEffects) -> None:
        """Take a timed skill's MP too. It is always their own, and never their mech's."""
        super().pay(ctx, who, ability)
        if isinstance(ability, Skill):
            resource_pools.spend(ctx, who, "mp", ability.mp)

    def transformed(self, who: Hero, former_sheet: Sheet) -> None:
        """Let a PC keep their hero points, which only a new scenario refills."""
        if who.kind == "pc":
            who.sheet.hep = former_sheet.hep
            who.sheet.max_hep = former_sheet.max_hep

    def table_report(self, view: View[Sheet]) -> Result:
        return {"scenario": board_of(view).scenario}
