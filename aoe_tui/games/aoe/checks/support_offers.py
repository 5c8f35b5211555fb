"""`offer`: letting other players add one's support skill to their checks, from their seats."""

from aoe_tui.api import (
    AS_TYPED,
    FLAG,
    NAME,
    OWN_ABILITIES,
    PARTY_ONLY,
    WHO,
    ActionContext,
    Argument,
    Choice,
    Command,
    Event,
    Pairs,
    Player,
    Prefill,
    Refusal,
    SeatRule,
    SeatWord,
    Verb,
    View,
    Who,
    require_alive,
)
from aoe_tui.games.aoe.character.abilities import SKILLS
from aoe_tui.games.aoe.character.kit import Skill
from aoe_tui.games.aoe.character.sheet import Actor, Sheet


class SupportOffered(Event, frozen=True, tag="support.offered"):
    """Someone put a support skill on offer."""

    who: Who
    name: str

    players = PARTY_ONLY


class SupportWithdrawn(Event, frozen=True, tag="support.withdrawn"):
    """Someone took a support skill off offer."""

    who: Who
    name: str

    players = PARTY_ONLY


def support_skills(who: Actor) -> list[Skill]:
    """Return the skills that they can add to another's check."""
    return [skill for skill in who.sheet.skills if skill.support]


def use_up_offer(supporter: Actor, skill: Skill) -> None:
    """Take a skill off offer as it is paid for, so that one offer spends it once."""
    on_offer = supporter.sheet.tonight.on_offer
    if skill.name in on_offer and not skill.costs_nothing:
        on_offer.remove(skill.name)


def withhold_support(view: View[Sheet], pc: Actor) -> None:
    """Take the support skills that are not on offer off the others' sheets."""
    for ally in view.state.roster:
        sheet = ally.sheet
        if ally is not pc:
            on_offer = sheet.tonight.on_offer
            sheet.skills = [one for one in sheet.skills if not one.support or one.name in on_offer]


def _offered_support(player: Player, pairs: tuple[str, ...]) -> tuple[str, ...]:
    resolved = []
    for pair in pairs:
        for name, skill_name in Pairs(NAME, NAME).read(pair).items():
            supporter = player.view.who(name)
            skill = SKILLS.find(supporter, skill_name)
            if skill.name not in supporter.sheet.tonight.on_offer:
                raise Refusal("support.not-offered", who=supporter, name=skill.name)
            resolved.append(f"{player.name_of(supporter)}:{skill.name}")
    return tuple(resolved)


ON_OFFER = SeatWord(_offered_support)
"""Support skills that their owners have put on offer."""


def _prefill_skill(view: View[Sheet], command: Command) -> Prefill:
    choices = [Choice(one.name, detail=one.text) for one in support_skills(view.who(command[WHO]))]
    return Prefill(choices[0].text if choices else None, choices)


def _prefill_withdraw(view: View[Sheet], command: Command) -> Prefill:
    is_offered = command[OFFERED] in view.who(command[WHO]).sheet.tonight.on_offer
    return Prefill(is_offered, implied=not is_offered)


OFFERED = Argument(
    "skill",
    NAME,
    "slot",
    required=True,
    topic="offered-support",
    prefill=_prefill_skill,
    seat=OWN_ABILITIES,
)
WITHDRAW = Argument("withdraw", FLAG, prefill=_prefill_withdraw, seat=AS_TYPED)


def _offer(ctx: ActionContext[Sheet], command: Command) -> None:
    who = ctx.who(command[WHO])
    require_alive(who)
    skill = SKILLS.find(who, command[OFFERED])
    on_offer = who.sheet.tonight.on_offer
    if command.get(WITHDRAW):
        if skill.name not in on_offer:
            raise Refusal("support.not-offered", who=who, name=skill.name)
        on_offer.remove(skill.name)
        ctx.emit(SupportWithdrawn(who.ref, skill.name))
        return
    if not skill.support:
        raise Refusal("support.not-support", name=skill.name)
    if skill.name in on_offer:
        raise Refusal("support.offered-already", name=skill.name)
    on_offer.append(skill.name)
    ctx.emit(SupportOffered(who.ref, skill.name))


def _require_support_skill(view: View[Sheet], pc: Actor) -> None:
    if not support_skills(pc):
        raise Refusal("support.none", who=pc)


OFFER = Verb("offer", (WHO, OFFERED, WITHDRAW), _offer, seat=SeatRule(_require_support_skill))
