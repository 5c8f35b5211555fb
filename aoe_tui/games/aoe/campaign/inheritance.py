"""What a lost PC leaves to their heir: nine conditions, each with a benefit (3.14-9-3)."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Any

from msgspec.structs import replace

from aoe_tui.api import (
    FLAG,
    NAME,
    ActionContext,
    Argument,
    Character,
    CharacterAdded,
    Choice,
    Command,
    Displayable,
    Number,
    Pairs,
    Prefill,
    Refusal,
    Result,
    Verb,
    View,
    add_to_roster,
    is_name_taken,
    label,
    message,
    name_choices,
    plus,
    require_fit_for,
)
from aoe_tui.games.aoe.campaign.closing_events import (
    HeirNamed,
    InheritanceConditionMet,
    InheritanceReceived,
)
from aoe_tui.games.aoe.campaign.growth import raise_stat
from aoe_tui.games.aoe.campaign.rank_bonus import rank_moves_value
from aoe_tui.games.aoe.campaign.romance import require_adult
from aoe_tui.games.aoe.character import ties
from aoe_tui.games.aoe.character.abilities import ITEMS, SKILLS
from aoe_tui.games.aoe.character.kit import RANKS, Item, Skill
from aoe_tui.games.aoe.character.orders import (
    ORDER,
    ORDER_LIST,
    Order,
    main_orders,
    require_owned,
    validate_orders,
)
from aoe_tui.games.aoe.character.sheet import Actor, Sheet, Stat, Tonight


class Condition(IntEnum):
    """The conditions, by the book's numbers. The GM grants the benefits of 2 and 9 by hand."""

    MET_ENDING = 1
    MANY_SKILLS = 2
    MANY_SESSIONS = 3
    KIN = 4
    LOVER = 5
    CRAFTED_EX = 6
    SAME_MAIN_ORDER = 7
    ACCIDENT = 8
    FINALE = 9


MIN_SKILLS = 11
MIN_SESSIONS = 5
MAX_STAT_GIFT = 10
FIXED_VALUE_GIFT = 20
ACCIDENT_RD = 15


def _forebear(view: View[Sheet], command: Command) -> Actor:
    return view.who(command[FOREBEAR])


def _prefill_forebear(view: View[Sheet], command: Command) -> Prefill:
    """List those who are lost and have no heir, starting on the last of them."""
    lost = [who for who in view.state.roster if who.condition == "lost" and not who.sheet.heir]
    choices = name_choices(lost)
    return Prefill(choices[-1].text if choices else None, choices, implied=False)


def _prefill_stat_gift(view: View[Sheet], command: Command) -> Prefill | None:
    return Prefill() if _forebear(view, command).sheet.met_ending else None


def _prefill_keepsake(view: View[Sheet], command: Command) -> Prefill | None:
    if not command.get(KIN):
        return None
    return Prefill(choices=[Choice(item.name) for item in _forebear(view, command).sheet.items])


def _prefill_taught_skill(view: View[Sheet], command: Command) -> Prefill:
    """List the forebear's skills that belong to a Main order."""
    skills = _forebear(view, command).sheet.skills
    choices = [Choice(skill.name) for skill in skills if skill.order and main_orders([skill.order])]
    return Prefill(choices=choices)


def _prefill_extra_rd(view: View[Sheet], command: Command) -> Prefill | None:
    if not command.get(ACCIDENT):
        return None
    _forebear(view, command)  # Refuses until the form names one.
    return Prefill()


def _stat_gift(name: Stat, minimum: int = 0) -> Argument[int]:
    value_type = Number(minimum, MAX_STAT_GIFT)
    return Argument(name, value_type, topic=f"gift-{name}", prefill=_prefill_stat_gift)


HEIR = Argument("heir", NAME, "slot", required=True)
FOREBEAR = Argument("from", NAME, required=True, topic="forebear", prefill=_prefill_forebear)
ORDERS = Argument("orders", ORDER_LIST, topic="heir-orders")

# The conditions that no sheet records, so that the GM has to state them.
KIN = Argument("kin", FLAG, new_row=True)
LOVER = Argument("lover", FLAG)
ACCIDENT = Argument("accident", FLAG)
FINALE = Argument("finale", FLAG)

# The benefits that leave the heir something to choose.
STAT_GIFTS: dict[Stat, Argument[int]] = {
    "adapt": _stat_gift("adapt", minimum=-MAX_STAT_GIFT),
    "speed": _stat_gift("speed"),
    "attack": _stat_gift("attack"),
    "defence": _stat_gift("defence"),
}
KEEPSAKE = Argument("item", NAME, topic="keepsake", prefill=_prefill_keepsake)
TAUGHT_SKILL = Argument("pupil", NAME, prefill=_prefill_taught_skill)
EXTRA_RD = Argument(
    "rd", Pairs(ORDER, Number(0, ACCIDENT_RD)), topic="accident-rd", prefill=_prefill_extra_rd
)
_BENEFIT_ARGUMENTS: dict[Condition, list[Argument[Any]]] = {
    Condition.MET_ENDING: list(STAT_GIFTS.values()),
    Condition.KIN: [KEEPSAKE],
    Condition.SAME_MAIN_ORDER: [TAUGHT_SKILL],
    Condition.ACCIDENT: [EXTRA_RD],
}


def _inherit(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Make a PC the heir of someone lost, and give them the benefit of each condition met."""
    forebear = _forebear(ctx, command)
    heir = _find_or_add_heir(ctx, command)
    if forebear.condition != "lost" or heir.kind != "pc" or heir.gone:
        raise Refusal("inherit.who", old=forebear, heir=heir)
    if forebear.sheet.heir or heir.sheet.forebear:
        raise Refusal("inherit.once", old=forebear, heir=heir)
    met = _conditions_met(forebear, heir, command)
    _refuse_unearned_benefits(met, command)

    forebear.sheet.heir = heir.ref
    heir.sheet.forebear = forebear.ref
    heir.sheet.tonight.sits_out = not forebear.sheet.departed and not _has_played(ctx, heir)
    ctx.emit(HeirNamed(who=heir.ref, old=forebear.ref))
    for condition in met:
        ctx.emit(InheritanceConditionMet(who=heir.ref, condition=condition.value))
    if gains := _give_benefits(ctx, forebear, heir, met, command):
        ctx.emit(InheritanceReceived(heir.ref, gains))
    ties.follow_names(ctx, ctx.state.roster)  # A tie may have had only a newcomer's name.
    return {"conditions": [condition.value for condition in met]}


def _has_played(view: View[Sheet], heir: Actor) -> bool:
    """Return whether their sheet, or the session's last fight, shows that they have played."""
    if heir.sheet.sessions or heir.sheet.tonight != Tonight():
        return True
    fight = view.state.fight
    return fight is not None and heir.id in fight.members


def _find_or_add_heir(ctx: ActionContext[Sheet], command: Command) -> Actor:
    """Return the heir, who is added as a new PC if the command gives their orders."""
    if ORDERS in command:
        validate_orders(command[ORDERS])
        heir = Character(ctx.state.next_id, "", "pc", Sheet(command[ORDERS]))
        return add_to_roster(ctx, heir, command[HEIR])
    if not is_name_taken(ctx, command[HEIR]):
        raise Refusal("inherit.new", name=command[HEIR])
    return ctx.who(command[HEIR])


def _conditions_met(forebear: Actor, heir: Actor, command: Command) -> list[Condition]:
    """Return the conditions that the two sheets show to be met, or that the GM says are."""
    sheet = forebear.sheet
    sessions = sheet.sessions
    if not sheet.departed:  # The session that lost them is still on, so it is not counted yet.
        sessions += 1
    is_met = {
        Condition.MET_ENDING: sheet.met_ending,
        Condition.MANY_SKILLS: len(sheet.skills) >= MIN_SKILLS,
        Condition.MANY_SESSIONS: sessions >= MIN_SESSIONS,
        Condition.KIN: command.get(KIN, False),
        Condition.LOVER: command.get(LOVER, False),
        Condition.CRAFTED_EX: sheet.made_ex,
        Condition.SAME_MAIN_ORDER: any(
            order in heir.sheet.orders for order in main_orders(sheet.orders)
        ),
        Condition.ACCIDENT: command.get(ACCIDENT, False),
        Condition.FINALE: command.get(FINALE, False),
    }
    return [condition for condition in Condition if is_met[condition]]


def _refuse_unearned_benefits(met: list[Condition], command: Command) -> None:
    for condition, arguments in _BENEFIT_ARGUMENTS.items():
        for argument in arguments:
            if command.get(argument) and condition not in met:
                wording = label("inheritance", str(condition.value))
                raise Refusal("inherit.unmet", key=argument.key, condition=wording)


def _give_benefits(
    ctx: ActionContext[Sheet], forebear: Actor, heir: Actor, met: list[Condition], command: Command
) -> list[Displayable]:
    """Give the heir each benefit, in the book's order, and return what they gained for the log."""
    gains: list[Displayable] = []
    for name, argument in STAT_GIFTS.items():
        if amount := command.get(argument):
            gains.append(_give_stat(heir, name, amount))
    if Condition.MANY_SESSIONS in met:
        _add_personnel_as_npcs(ctx, forebear)
    if KEEPSAKE in command:
        gains.append(_give_keepsake(ctx, heir, ITEMS.find(forebear, command[KEEPSAKE])))
    if Condition.LOVER in met:
        require_adult(forebear)
        require_adult(heir)
        gains.append(_give_stat(heir, "romance", FIXED_VALUE_GIFT))
    if Condition.CRAFTED_EX in met:
        gains.append(_give_stat(heir, "craft", FIXED_VALUE_GIFT))
    if TAUGHT_SKILL in command:
        gains.append(_teach_skill(ctx, heir, SKILLS.find(forebear, command[TAUGHT_SKILL])))
    if Condition.ACCIDENT in met:
        gains += _give_extra_rd(heir, command.get(EXTRA_RD))
    return gains


def _give_stat(heir: Actor, name: Stat, amount: int) -> Displayable:
    raise_stat(heir, name, amount)
    return message("trait.boost", stat=label("stat", name), amount=amount)


def _add_personnel_as_npcs(ctx: ActionContext[Sheet], forebear: Actor) -> None:
    """Add an NPC for each of the forebear's personnel items whose name is not taken."""
    for item in forebear.sheet.items:
        if item.category == "personnel" and not is_name_taken(ctx, item.name):
            npc = add_to_roster(ctx, Character(ctx.state.next_id, "", "npc", Sheet()), item.name)
            ctx.emit(CharacterAdded(npc.ref, kind=npc.kind))


def _give_keepsake(ctx: ActionContext[Sheet], heir: Actor, item: Item) -> str:
    """Give the heir an item at rank F, and return its name.

    It loses 1 value for each rank that it drops. Its effects stay as they are, but are dormant
    until it is crafted back up to its own rank.
    """
    ranks_dropped = RANKS.index(item.rank or "F")
    keepsake = replace(item, rank="F", count=1, equipped=False, used=0)
    if rank_moves_value(item):
        keepsake.value = plus(keepsake.value, -ranks_dropped)
    keepsake.dormant = item.rank if ranks_dropped else None
    ITEMS.add(heir, keepsake)
    ctx.skills_changed()
    require_fit_for(ctx, heir, keepsake)
    return keepsake.name


def _teach_skill(ctx: ActionContext[Sheet], heir: Actor, skill: Skill) -> str:
    """Give the heir a skill of one of their Main orders, and return its name."""
    if skill.order not in main_orders(heir.sheet.orders):
        raise Refusal("inherit.pupil", skill=skill.name)
    taught = replace(skill, used=0)
    SKILLS.add(heir, taught)
    ctx.skills_changed()
    require_fit_for(ctx, heir, taught)
    return skill.name


def _give_extra_rd(heir: Actor, shares: Mapping[Order, int] | None) -> list[Displayable]:
    """Add the RD for an accident to the heir's allotment, by default all on their first Main."""
    sheet = heir.sheet
    if not shares:
        shares = {main_orders(sheet.orders)[0]: ACCIDENT_RD}
    require_owned(EXTRA_RD.key, shares, sheet.orders)
    if sum(shares.values()) != ACCIDENT_RD:
        raise Refusal("inherit.rd", count=ACCIDENT_RD)
    for order, count in shares.items():
        sheet.rd[order] = sheet.rd.get(order, 0) + count
    return [message("inherit.more-rd", order=order, count=count) for order, count in shares.items()]


INHERIT = Verb(
    "inherit",
    (
        HEIR,
        FOREBEAR,
        ORDERS,
        *STAT_GIFTS.values(),
        KIN,
        LOVER,
        ACCIDENT,
        FINALE,
        KEEPSAKE,
        TAUGHT_SKILL,
        EXTRA_RD,
    ),
    _inherit,
    usual=("orders", "kin", "lover", "item", "pupil", "rd", "accident", "finale"),
)
