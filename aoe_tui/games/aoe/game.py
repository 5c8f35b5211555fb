"""Act of Everything's `Game`, which hands the core this game's sheet, verbs, panels and rules."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from aoe_tui.api import (
    ActionContext,
    Character,
    Check,
    Command,
    Displayable,
    Game,
    TableRules,
    TypedTotal,
    View,
    clear_statuses,
    label,
    message,
    plain_attack,
)
from aoe_tui.games.aoe.board import Board
from aoe_tui.games.aoe.campaign import closing_steps, growth, last_check, limit_over, scenes, world
from aoe_tui.games.aoe.campaign.craft import CRAFT
from aoe_tui.games.aoe.campaign.inheritance import INHERIT
from aoe_tui.games.aoe.campaign.romance import ROMANCE
from aoe_tui.games.aoe.campaign.scenario_notes import scenario_notes
from aoe_tui.games.aoe.character import costs, roster_verbs, transforming
from aoe_tui.games.aoe.character import fields as sheet_fields
from aoe_tui.games.aoe.character import statuses as status_rules
from aoe_tui.games.aoe.character.abilities import ITEMS, SKILLS
from aoe_tui.games.aoe.character.guide import AoeSkillGuide
from aoe_tui.games.aoe.character.kit import Skill
from aoe_tui.games.aoe.character.no_effect import note_idle_boost
from aoe_tui.games.aoe.character.sheet import Actor, Sheet, Tonight
from aoe_tui.games.aoe.character.statuses import STATUS_RULES, Status
from aoe_tui.games.aoe.checks.making import plan_check
from aoe_tui.games.aoe.checks.palette import check_lines
from aoe_tui.games.aoe.checks.support_offers import OFFER, withhold_support
from aoe_tui.games.aoe.checks.verb import CHECK
from aoe_tui.games.aoe.checks.warnings import why_pass
from aoe_tui.games.aoe.combat import attack, combat_verbs, fight, flee, hit, status_verbs
from aoe_tui.games.aoe.combat.moves import AoeMoves
from aoe_tui.games.aoe.combat.use import AoeUseRules
from aoe_tui.games.aoe.panels.game_panels import AoePanels


class ActOfEverything(Game[Sheet]):
    """The game that `--game aoe` plays. Most hooks are functions of the module with that rule."""

    name = "aoe"
    titles = {"en": "Act of Everything", "ja": "アクト・オブ・エブリシング"}
    sheet = Sheet
    board = Board
    skill = Skill
    rules = TableRules()
    statuses = STATUS_RULES
    fields = sheet_fields.FIELDS
    collections = (SKILLS, ITEMS)
    shortcuts = (("S", "scene"), ("C", "craft"), ("R", "romance"))
    panels = AoePanels()
    moves = AoeMoves()
    skill_guide = AoeSkillGuide()
    check_lines = staticmethod(check_lines)

    def __init__(self) -> None:
        self.verbs = (
            *roster_verbs.verbs(self),
            CHECK,
            OFFER,
            AoeUseRules().verb,
            *combat_verbs.VERBS,
            *status_verbs.VERBS,
            *scenes.VERBS,
            CRAFT,
            ROMANCE,
            closing_steps.WRAP_UP,
            *last_check.VERBS,
            *growth.VERBS,
            *limit_over.VERBS,
            INHERIT,
            *world.VERBS,
        )

    # Sheets.

    usual_fields = staticmethod(sheet_fields.usual_fields)
    validate = staticmethod(sheet_fields.validate)
    report = staticmethod(sheet_fields.report)

    def lasting_values(self, who: Character[Sheet]) -> list[tuple[Displayable, int]]:
        sheet = who.sheet
        stats = ("attack", "defence", "adapt", "craft", "romance")
        return [
            *((label("stat", stat), getattr(sheet, stat)) for stat in stats),
            (message("word.rd.label"), sum(sheet.rd.values())),
            (message("word.release.label"), sheet.release),
        ]

    # Skills.

    can_pay = staticmethod(costs.can_pay)
    pay = staticmethod(costs.pay)
    change_release = staticmethod(transforming.change_release)
    transformed = staticmethod(transforming.transformed)

    # Statuses.

    acts_last = staticmethod(status_rules.is_slow)
    turn_starts = staticmethod(status_rules.turn_starts)
    action_starts = staticmethod(status_rules.action_starts)
    action_ends = staticmethod(status_rules.action_ends)
    harmed = staticmethod(status_rules.harmed)
    fell = staticmethod(status_rules.fell)
    status_given = staticmethod(status_rules.status_given)
    status_ended = staticmethod(status_rules.status_ended)
    boost_given = staticmethod(note_idle_boost)

    def may_cut_in(self, who: Actor) -> bool:
        return who.has(Status.HASTE)

    # Fights.

    entered = staticmethod(fight.entered)
    why_pass = staticmethod(why_pass)
    covers_area = staticmethod(attack.covers_area)
    strike = staticmethod(attack.strike)
    defend = staticmethod(attack.defend)
    blow = staticmethod(attack.blow)
    damage_terms = staticmethod(hit.damage_terms)
    work_out_gear = staticmethod(hit.work_out_gear)
    absorb = staticmethod(hit.absorb)
    escapes = staticmethod(flee.escapes)
    fight_ends = staticmethod(fight.fight_ends)

    def initiative(self, ctx: ActionContext[Sheet], who: Actor, given: TypedTotal | None) -> Check:
        attempt = plan_check(ctx, who, "speed", Command("initiative"))
        return replace(attempt.check, given=given)

    def choose(
        self, view: View[Sheet], who: Actor, pick: Callable[[Sequence[Actor]], Actor]
    ) -> Command:
        """Return a plain attack, unarmed once the weapon is used up. Someone bound passes."""
        if who.has(Status.BOUND):
            return Command("pass", {"who": who.name})
        command = plain_attack(view, who, pick)
        weapon = who.sheet.weapon
        if weapon is not None and weapon.uses_left == 0 and not weapon.when:
            return command.with_values(weapon=None)
        return command

    # Seats.

    withhold = staticmethod(withhold_support)

    # Sessions.

    scene_changed = staticmethod(scenes.scene_changed)
    scenario_notes = staticmethod(scenario_notes)
    table_report = staticmethod(world.report)
    unfinished = staticmethod(closing_steps.unfinished)
    session_ends = staticmethod(world.session_ends)

    def session_starts(self, ctx: ActionContext[Sheet], who: Actor) -> None:
        """Put them up at max HP, clear every status but maimed, and restore what they spent."""
        who.condition = "up"
        who.hp = who.max_hp
        who.sheet.tonight = Tonight()
        clear_statuses(ctx, who)
