"""Act of Everything, as the core sees it."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from aoe_tui.api import (
    ActionContext,
    Check,
    Command,
    Game,
    TableRules,
    TypedTotal,
    View,
    clear_statuses,
    plain_attack,
)
from aoe_tui.games.aoe.board import Board
from aoe_tui.games.aoe.campaign import last_check, legacy, scenes, world
from aoe_tui.games.aoe.campaign.craft import CRAFT
from aoe_tui.games.aoe.campaign.growth import SPEND
from aoe_tui.games.aoe.campaign.romance import ROMANCE
from aoe_tui.games.aoe.character import fields, statuses
from aoe_tui.games.aoe.character.abilities import ITEMS, SKILLS
from aoe_tui.games.aoe.character.sheet import Ability, Actor, Sheet, Tonight
from aoe_tui.games.aoe.character.statuses import RULES, Status
from aoe_tui.games.aoe.checks.attempt import plan
from aoe_tui.games.aoe.checks.verb import CHECK
from aoe_tui.games.aoe.combat import attack, combat_verbs, status_verbs
from aoe_tui.games.aoe.combat.use import AoeUseRules
from aoe_tui.games.aoe.panels.sheet_panels import AoePanels


class ActOfEverything(Game[Sheet]):
    name = "aoe"
    titles = {"en": "Act of Everything", "ja": "アクト・オブ・エブリシング"}
    sheet = Sheet
    board = Board
    rules = TableRules()
    collections = (SKILLS, ITEMS)
    verbs = (
        CHECK,
        AoeUseRules().verb,
        *combat_verbs.VERBS,
        *status_verbs.VERBS,
        *scenes.VERBS,
        CRAFT,
        ROMANCE,
        *last_check.VERBS,
        SPEND,
        *legacy.VERBS,
        *world.VERBS,
    )
    shortcuts = (("S", "scene"), ("C", "craft"), ("R", "romance"))
    panels = AoePanels()

    report = staticmethod(fields.report)
    covers_area = staticmethod(attack.covers_area)
    strike = staticmethod(attack.strike)
    answer = staticmethod(attack.answer)
    escapes = staticmethod(attack.escapes)
    entered = staticmethod(attack.entered)
    fight_ends = staticmethod(attack.fight_ends)
    unfinished = staticmethod(last_check.unfinished)
    table_report = staticmethod(world.report)
    session_ends = staticmethod(world.session_ends)
    acts_last = staticmethod(statuses.is_slow)
    turn_starts = staticmethod(statuses.turn_starts)
    action_starts = staticmethod(statuses.action_starts)
    action_ends = staticmethod(statuses.action_ends)
    harmed = staticmethod(statuses.harmed)
    fell = staticmethod(statuses.fell)
    status_given = staticmethod(statuses.status_given)
    status_ended = staticmethod(statuses.status_ended)
    validate = staticmethod(fields.validate)

    fields = fields.FIELDS
    statuses = RULES

    def initiative(self, ctx: ActionContext[Sheet], who: Actor, given: TypedTotal | None) -> Check:
        return replace(plan(ctx, who, "speed", Command("initiative")).check, given=given)

    def choose(
        self, view: View[Sheet], who: Actor, pick: Callable[[Sequence[Actor]], Actor]
    ) -> Command:
        if who.has(Status.BOUND):
            return Command("pass", {"who": who.name})
        weapon = who.sheet.weapon
        spent = weapon is not None and weapon.uses_left == 0
        return (
            plain_attack(view, who, pick).but(weapon=None)
            if spent
            else plain_attack(view, who, pick)
        )

    def may_cut_in(self, who: Actor) -> bool:
        return who.has(Status.HASTE)

    def session_starts(self, ctx: ActionContext[Sheet], who: Actor) -> None:
        who.condition, who.hp, who.sheet.tonight = "up", who.max_hp, Tonight()
        clear_statuses(ctx, who)
        abilities: Sequence[Ability] = [*who.sheet.skills, *who.sheet.items]
        for ability in abilities:
            ability.used = 0
