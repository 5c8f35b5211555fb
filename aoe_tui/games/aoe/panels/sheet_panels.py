"""The panels of a character sheet: its values, its skills and its items."""

from bisect import bisect_right
from collections.abc import Sequence

from aoe_tui.api import (
    Command,
    Displayable,
    Message,
    Panel,
    Row,
    Term,
    View,
    boosted,
    describe_on_sheet,
    label,
    main_panel,
    message,
    percent,
    skill_panel,
)
from aoe_tui.games.aoe.character import damage, statuses
from aoe_tui.games.aoe.character.kit import Item, Purpose, Skill
from aoe_tui.games.aoe.character.orders import ORDER_NUMBERS
from aoe_tui.games.aoe.character.risk import loss_chance
from aoe_tui.games.aoe.character.sheet import (
    MAX_CRITICAL,
    Actor,
    Sheet,
    converges_left,
    critical_from,
    stat,
)
from aoe_tui.games.aoe.character.ties import shown
from aoe_tui.games.aoe.character.traits import up_risk
from aoe_tui.games.aoe.checks.making import plan_check
from aoe_tui.games.aoe.checks.selection import SKILL

_BAND_STARTS = (1, 3, 6, 10, 16, 22, 31)
"""The lowest value of each comparison band (3.14-13)."""


def sheet_panels(view: View[Sheet], who: Actor) -> Sequence[Panel]:
    """Return the panels of someone's sheet."""
    value_rows = _value_rows(view, who)
    skills = [(skill, _skill_cells(view, who, skill)) for skill in who.sheet.skills]
    item_rows = [_item_row(view, who, item) for item in who.sheet.items]
    return [
        main_panel(view, who, value_rows, _comparison_band("hp", who.max_hp)),
        skill_panel(who, skills),
        Panel([message("panel.items")], item_rows, new=Command("item", {"who": who.name})),
    ]


def usual_dice(view: View[Sheet], who: Actor, purpose: Purpose) -> str:
    """Return the notation of the check that they make if the GM names no skill or weapon."""
    return plan_check(view, who, purpose, Command("")).check.notation


def usual_power(view: View[Sheet], who: Actor) -> tuple[Term, ...]:
    """Return the terms of their power with the equipped weapon and no chosen skill."""
    attempt = plan_check(view, who, "attack", Command("", {SKILL.key: ()}))
    return damage.power(attempt.roller, attempt.weapon, attempt.abilities)


def _comparison_band(stat_name: str, value: int) -> Message:
    """Return the note that says what a value compares to in everyday terms (3.14-13)."""
    band = label("band", f"{stat_name}-{bisect_right(_BAND_STARTS, value)}")
    return message("band.of", stat=label("stat", stat_name), value=value, band=band)


def _value_rows(view: View[Sheet], who: Actor) -> list[Row]:
    """Return the rows at the top of a sheet, each with a name and a value."""
    rows: list[Row] = []
    with_boosts = boosted(view, who)
    if who.sheet.orders:
        rows += [_orders_row(who), _rd_row(with_boosts)]
    rows += _combat_rows(with_boosts, usual_power(view, who))
    if who.kind == "pc":
        rows += _release_rows(view, who)
    else:
        rows.append(_rolls_row(view, who))
    if other_values := _other_values(view, with_boosts):
        cells = [message("row.other"), message("list.plain", items=other_values)]
        rows.append(Row(cells, opens_on=("craft", "romance", "critical", "exp")))
    if ties := _ties(view, who):
        rows.append(
            Row(
                [message("row.ties"), message("list.plain", items=ties)],
                opens_on=("bonds", "obeys"),
            )
        )
    return rows


def _orders_row(who: Actor) -> Row:
    orders = [
        message("value-of.order", order=order, number=ORDER_NUMBERS[order])
        for order in who.sheet.orders
    ]
    return Row(
        [message("row.orders"), message("list.wide", items=orders)], opens_on=("orders", "rd")
    )


def _rd_row(who: Actor) -> Row:
    """Return each order's RD, with its allotment if that differs, then the convergences left."""
    sheet = who.sheet
    parts = []
    for order, current in sheet.rd_now.items():
        allotted = sheet.rd.get(order, 0)
        if current == allotted:
            parts.append(message("value-of.order", order=order, number=current))
        else:
            parts.append(message("value-of.rd-of", order=order, now=current, allotted=allotted))
    uses = max(0, len(sheet.skills) + who.boost("converge"))
    parts.append(message("value-of.converge", left=converges_left(who), uses=uses))
    return Row([message("row.rd"), message("list.wide", items=parts)], opens_on=("rd", "rd-now"))


def _combat_rows(who: Actor, power: tuple[Term, ...]) -> list[Row]:
    """Return the rows for speed, power and protection, each with its comparison band."""
    speed = statuses.speed(who)
    return [
        Row(
            [
                message("row.speed"),
                message("value-of.speed", speed=speed, adapt=stat(who, "adapt")),
            ],
            note=_comparison_band("speed", speed),
            opens_on=("speed", "adapt"),
        ),
        Row(
            [message("row.power"), message("value-of.sum", terms=power)],
            note=_comparison_band("attack", stat(who, "attack")),
            opens_on=("attack", "unarmed"),
        ),
        Row(
            [message("row.protection"), message("value-of.sum", terms=damage.protection(who))],
            note=_comparison_band("defence", stat(who, "defence")),
            opens_on=("defence",),
        ),
    ]


def _release_rows(view: View[Sheet], pc: Actor) -> list[Row]:
    """Return a PC's release total, and the chance that a last check still ahead loses them."""
    sheet = pc.sheet
    release = message(
        "value-of.release", release=sheet.release, tier=sheet.tier, ups=sheet.tonight.ups
    )
    rows = [Row([message("row.release"), release], opens_on=("release", "ups"))]
    chance = loss_chance(view, pc)
    if chance is not None:
        risk = message("risk.now", chance=percent(chance))
        rows.append(Row([message("row.risk"), risk], opens_on=("release", "ups")))
    return rows


def _rolls_row(view: View[Sheet], who: Actor) -> Row:
    """Return the dice that someone other than a PC usually rolls in a fight."""
    rolls = message(
        "value-of.rolls",
        hit=usual_dice(view, who, "attack"),
        evade=usual_dice(view, who, "evade"),
        initiative=usual_dice(view, who, "speed"),
    )
    return Row([message("row.rolls"), rolls], opens_on=("hit", "evade", "initiative"))


def _other_values(view: View[Sheet], who: Actor) -> list[Message]:
    """Return the minor values that are set to something unusual, then any lost limbs."""
    sheet = who.sheet
    values: dict[str, Displayable | None] = {
        "craft": stat(who, "craft"),
        "romance": stat(who, "romance"),
        "exp": sheet.exp,
        "narrative": sheet.tonight.narrative,
        "type": sheet.type,
        "sex": sheet.sex,
        "age": sheet.age,
        "not-human": not sheet.human,
        "not-humanoid": not sheet.humanoid,
        "hair": sheet.hair,
        "height": sheet.height,
        "title": sheet.title,
        "forebear": shown(view, sheet.forebear) if sheet.forebear else None,
        "limit-over": sheet.limit_over,
        "retired": sheet.retired,
        "god": sheet.god,
        "critical": critical_from(who) if critical_from(who) != MAX_CRITICAL else None,
        "release-dice": sheet.release_dice,
        "converges": sheet.converges,
        "true-evil": sheet.true_evil,
    }
    unusual = [message(f"extra.{key}", value=value) for key, value in values.items() if value]
    lost = [message("extra.lost-limb", value=label("limb", limb)) for limb in sheet.lost_limbs]
    return unusual + lost


def _ties(view: View[Sheet], who: Actor) -> list[Message]:
    """Return their bonds, whom they obey, and the partners from whom a gift is due."""
    sheet = who.sheet
    ties = [message("extra.bonds", value=shown(view, tie)) for tie in sheet.bonds]
    if sheet.obeys:
        ties.append(message("extra.obeys", value=shown(view, sheet.obeys)))
    ties += [message("extra.gifts", value=shown(view, tie)) for tie in sheet.gifts_due]
    return ties


def _skill_cells(view: View[Sheet], who: Actor, skill: Skill) -> list[Displayable]:
    """Return the cells that follow a skill's name: its order, and what it does."""
    facts = up_risk(view, who, skill)
    if skill.does_nothing and not (skill.when or skill.mod or skill.extra_rd or skill.hits > 1):
        facts = [*_ways_to_use(skill), *facts]
    return [skill.order or "", describe_on_sheet(view, skill, *facts)]


def _ways_to_use(skill: Skill) -> list[Displayable]:
    """Return when a skill is used, for one that has no effect for a sentence to say that with."""
    ways: list[Displayable] = [label("timing", timing) for timing in skill.for_]
    if skill.passive:
        ways.append(message("trait.passive"))
    if skill.support:
        ways.append(message("trait.support"))
    return ways


def _item_row(view: View[Sheet], who: Actor, item: Item) -> Row:
    """Return an item's name and summary, on a row that opens its form."""
    category = label("category", item.category)
    if item.value:
        category = message("count.some", status=category, count=item.value)
    traits: list[Displayable] = [category]
    if item.count != 1 or item.category == "consumable":
        traits.append(message("trait.count", count=item.count))
    if not item.awake:
        traits.append(message("trait.dormant", rank=item.dormant or ""))
    if item.rank:
        traits.append(message("trait.rank", rank=item.rank))
    if item.equipped:
        traits.append(message("trait.equipped"))
    if item.special:
        traits.append(message("trait.special"))
    if item.offsets:
        traits.append(message("trait.offsets", count=item.offsets))
    traits += up_risk(view, who, item)
    edit = Command("item", {"who": who.name, "item": item.name})
    return Row([item.name, describe_on_sheet(view, item, *traits)], edit, note=item.text)
