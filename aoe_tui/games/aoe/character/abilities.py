"""Entering skills and items. One that makes no sense is refused here, not in the middle of a fight."""

from typing import Any, get_args

from msgspec.structs import replace

from aoe_tui.core.context import Play, View
from aoe_tui.core.grammar.arguments import Choice, Command, Offer, Word, unoffered
from aoe_tui.core.grammar.common import WHO
from aoe_tui.core.grammar.value_types import AMOUNT, FLAG, NUMBER, ListOf, Maybe, Number, OneOf
from aoe_tui.core.messages import Refusal, label
from aoe_tui.core.rules.effects import effect_words
from aoe_tui.core.sheets.collections import Shelf
from aoe_tui.games.aoe.character.orders import MOST_RD, ORDER, mains, require_owned
from aoe_tui.games.aoe.character.sheet import (
    PURPOSES,
    Ability,
    Actor,
    Category,
    Item,
    Rank,
    Sheet,
    Skill,
    Stat,
    Timing,
)
from aoe_tui.games.aoe.character.statuses import LIMBS, RULES, Status


def _offer_order(view: View[Sheet], command: Command) -> Offer | None:
    orders = view.sheet(command[WHO]).sheet.orders
    return Offer(choices=[Choice(order) for order in orders]) if orders else None


FOR = Word("for", ListOf(OneOf(get_args(Timing), "timing")), topic="timing")
UP = Word("up", FLAG, new_row=True)
AREA = Word("area", FLAG)
_MODIFIERS: list[Word[Any]] = [
    Word("mod", NUMBER, topic="skill-mod", new_row=True),
    Word("power", NUMBER, topic="skill-power"),
    Word("extra-rd", Number(-MOST_RD, MOST_RD)),
    Word("uses", Maybe(Number(1))),
    Word("used", AMOUNT, offer=unoffered),
]
_EFFECTS = effect_words(RULES, get_args(Stat))


def _new_skill(who: Actor, name: str) -> Skill:
    return Skill(name=name, order=next(iter(mains(who.sheet.orders)), None))


def _adopt_skill(who: Actor, skill: Skill) -> Skill:
    order = skill.order if skill.order in who.sheet.orders else _new_skill(who, "").order
    return replace(skill, order=order, used=0)


def _vet_skill(p: Play[Sheet], who: Actor, before: Skill | None, skill: Skill | None) -> None:
    if skill is None:
        return
    if skill.order:
        require_owned("order", [skill.order], who.sheet.orders)
    elif who.sheet.orders or skill.cost:
        raise Refusal("kit.needs-order")
    if Status.MAIMED in skill.cures and skill.order and not mains([skill.order]):
        raise Refusal("kit.cures-maimed")
    if skill.passive:
        for key in ("up", "cost", "uses", "support", "area"):
            if getattr(skill, key):
                raise Refusal("kit.passive", key=key)
        if set(skill.for_) - set(PURPOSES):
            raise Refusal("kit.passive", key="for")
    _vet_modifiers(skill, [purpose for purpose in PURPOSES if skill.fits(purpose)])


def _vet_item(p: Play[Sheet], who: Actor, before: Item | None, item: Item | None) -> None:
    was_worn, is_worn = bool(before and before.equipped), bool(item and item.equipped)
    if was_worn != is_worn and (who.condition == "down" or who.has(Status.BOUND)):
        p.object(
            "item.cannot-change", who=who, status=label("status", Status.BOUND if who.up else Status.DOWN)
        )
    if item is None:
        return
    if item.equipped and (item.category == "consumable" or not item.count):
        raise Refusal("kit.cannot-equip")
    _vet_modifiers(item, [each for each in PURPOSES if item.fits(each) and item.category != "consumable"])
    for other in who.sheet.worn:
        if item.equipped and item.weapon and other.weapon and other is not item:
            other.equipped = False
            p.emit("item.put-away", who=who, item=other.name)


def _vet_modifiers(ability: Ability, purposes: list[str]) -> None:
    for key, value in (("mod", ability.mod), ("extra-rd", ability.extra_rd)):
        if value and not purposes:
            raise Refusal("kit.needs-check", key=key)
    if ability.power and "attack" not in purposes:
        raise Refusal("kit.needs-attack")


SKILLS: Shelf[Skill] = Shelf(
    "skill",
    [
        Word("order", Maybe(ORDER), offer=_offer_order),
        FOR,
        UP,
        Word("passive", FLAG),
        Word("support", FLAG),
        AREA,
        *_MODIFIERS,
        Word("cost", Number(0, MOST_RD)),
        *_EFFECTS,
    ],
    lambda who: who.sheet.skills,
    _new_skill,
    _vet_skill,
    _adopt_skill,
)
ITEMS: Shelf[Item] = Shelf(
    "item",
    [
        Word("category", OneOf(get_args(Category), "category")),
        Word("value", NUMBER),
        Word("rank", Maybe(OneOf(get_args(Rank)))),
        Word("count", AMOUNT),
        Word("equipped", FLAG),
        Word("special", FLAG),
        Word("dormant", Maybe(OneOf(get_args(Rank))), offer=unoffered),
        Word("offsets", Number(0, LIMBS)),
        UP,
        AREA,
        FOR,
        *_MODIFIERS,
        *_EFFECTS,
    ],
    lambda who: who.sheet.items,
    lambda who, name: Item(name=name),
    _vet_item,
    lambda who, item: replace(item, used=0, equipped=False),
)
