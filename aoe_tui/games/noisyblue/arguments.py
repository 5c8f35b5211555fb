"""The arguments that `check` and `oppose` share, and how a form shows them."""

from collections.abc import Callable
from typing import Any

from aoe_tui.api import (
    AMOUNT,
    CRITICAL_AND_FUMBLE,
    DEFENDER,
    FLAG,
    GROUP,
    MOD,
    NAME,
    NAMES,
    OWN_ABILITIES,
    TOTAL,
    Argument,
    Choice,
    Command,
    ListOf,
    Message,
    Player,
    Prefill,
    SeatWord,
    View,
    find,
    message,
    plain_skills,
    prefill_if_nameless,
    prefill_total,
)
from aoe_tui.games.noisyblue.modifiers import CIRCUMSTANCES, DIFFICULTIES, TOOLS
from aoe_tui.games.noisyblue.sheet import RATING, Person, Sheet, Skill


def _own_stat(player: Player, name: str) -> str:
    sheet: Sheet = player.pc.sheet
    return find(name, [(stat, stat) for stat in sheet.stats], "stat")


def against_untrained(command: Command) -> Command:
    """Return a seat's command to try out. The rival's skills are unknown, so they use none."""
    return command.with_values(**{DEFENDER + SKILL.key: "?"})


SKILL = Argument("skill", NAME, seat=OWN_ABILITIES)
STAT = Argument("stat", NAME, seat=SeatWord(_own_stat))
VALUE = Argument("value", RATING, prefill=prefill_if_nameless)
PREREQUISITE = Argument("cap", NAME)
HELPERS = Argument("with", NAMES, topic="helpers")
DIFFICULTY = Argument("difficulty", DIFFICULTIES, new_row=True)
CIRCUMSTANCE = Argument("mods", ListOf(CIRCUMSTANCES, repeats=True))
TOOL = Argument("tool", ListOf(TOOLS))
LONG_SHOT = Argument("long-shot", FLAG)
MP_COST = Argument("mp", AMOUNT, topic="psychic-cost")


def basis_in(own: Command) -> str | None:
    """Return the skill or the stat that one side's part of a command rolls on."""
    return own.get(SKILL) or own.get(STAT)


def check_arguments(
    roller_of: Callable[[View[Sheet], Command], Person],
    usual_of: Callable[[View[Sheet], Command], str | None],
    prefix: str = "",
) -> list[Argument[Any]]:
    """Return the arguments of one side's check, with `prefix` before each key.

    `roller_of` finds the character whose sheet the form takes its choices from. `usual_of` gives
    the skill or the stat that the form starts on, which gives way once the other box is filled.
    """

    def prefill_skill(view: View[Sheet], command: Command) -> Prefill | None:
        if command.verb == "check" and not command.get(GROUP):
            return None
        who = roller_of(view, command)
        others = [] if command.verb == "check" else view.state.standing()
        skills = [
            skill for skill in who.sheet.skills if plain_skills.can_choose(view, who, skill, others)
        ]
        usual = usual_of(view, command)
        if usual not in who.sheet.levels or STAT in command.part(prefix):
            usual = None
        return Prefill(usual, _skill_choices(skills), implied=False, focused=not prefix)

    def prefill_stat(view: View[Sheet], command: Command) -> Prefill | None:
        if command.verb == "check" and not command.get(GROUP):
            return None
        sheet = roller_of(view, command).sheet
        usual = usual_of(view, command)
        if usual in sheet.levels or SKILL in command.part(prefix):
            usual = None
        choices = [Choice(stat, _value_note(value)) for stat, value in sheet.stats.items()]
        return Prefill(usual, choices, implied=False)

    def prefill_prerequisite(view: View[Sheet], command: Command) -> Prefill:
        return Prefill(choices=_skill_choices(roller_of(view, command).sheet.skills))

    def prefill_mp_cost(view: View[Sheet], command: Command) -> Prefill | None:
        return Prefill() if roller_of(view, command).sheet.mp else None

    arguments: list[Argument[Any]] = [
        SKILL.with_prefill(prefill_skill, new_row=True),
        STAT.with_prefill(prefill_stat),
        PREREQUISITE.with_prefill(prefill_prerequisite),
        MOD,
        LONG_SHOT,
        DIFFICULTY.with_prefill(lambda view, command: Prefill(choices=DIFFICULTIES.choices)),
        CIRCUMSTANCE.with_prefill(lambda view, command: Prefill(choices=CIRCUMSTANCES.choices)),
        TOOL.with_prefill(lambda view, command: Prefill(choices=TOOLS.choices)),
        MP_COST.with_prefill(prefill_mp_cost),
        TOTAL.with_prefill(lambda view, command: prefill_total(roller_of(view, command))),
        *CRITICAL_AND_FUMBLE,
    ]
    return [argument.prefixed(prefix) for argument in arguments]


def _value_note(value: int) -> Message:
    return message("choice.value", value=RATING.write(value))


def _skill_choices(skills: list[Skill]) -> list[Choice]:
    return [
        Choice(skill.name, _value_note(skill.level), skill.text)
        for skill in skills
        if skill.is_rolled
    ]
