"""What the screens show of this game."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from aoe_tui.api import (
    Command,
    Displayable,
    Message,
    Panel,
    Panels,
    Row,
    Side,
    View,
    label,
    main_panel,
    message,
    one_more,
    percent,
    skill_panel,
    sum_terms,
)
from aoe_tui.games.aoe.character import damage, statuses
from aoe_tui.games.aoe.character.orders import NUMBERS
from aoe_tui.games.aoe.character.risk import risk
from aoe_tui.games.aoe.character.sheet import (
    Actor,
    Item,
    Purpose,
    Sheet,
    Skill,
    converges_left,
    stat,
)
from aoe_tui.games.aoe.character.traits import summary
from aoe_tui.games.aoe.checks.attempt import Attempt, skills_for, usual_skill
from aoe_tui.games.aoe.combat.use import usable
from aoe_tui.games.aoe.panels.closing_panels import closing

_BANDS = (1, 3, 6, 10, 16, 22, 31)
"""Where each comparison band starts (3.14-13)."""


class AoePanels(Panels[Sheet]):
    def headings(self, side: Side) -> Sequence[Message]:
        own = ("rd", "converge", "ups") if side == "party" else ("hit", "evade")
        return [label("column", name) for name in ("power", "protection", *own)]

    def columns(self, who: Actor) -> Sequence[Displayable]:
        sheet = who.sheet
        sums = [sum_terms(damage.usual_power(who)), sum_terms(damage.protection(who))]
        if who.side == "party":
            return [*sums, sheet.rd_on(sheet.orders), converges_left(who), sheet.tonight.ups]
        return [*sums, _usual_dice(who, "attack"), _usual_dice(who, "evade")]

    def options(self, view: View[Sheet], who: Actor) -> Sequence[Row]:
        barred = one_more.barred(view, who)
        groups: dict[str, Sequence[Skill | Item]] = {
            "attack": [skill for skill in skills_for(who, "attack") if skill.name not in barred],
            "use": usable(who),
            "evade": skills_for(who, "evade"),
        }
        return [
            Row(
                [
                    label("option", name),
                    message("list.wide", items=[_named(view, who, each) for each in abilities]),
                ]
            )
            for name, abilities in groups.items()
            if abilities
        ]

    def sheet(self, view: View[Sheet], who: Actor) -> Sequence[Panel]:
        values = [Row(cells, note=note) for *cells, note in _values(view, who)]
        skills = [(skill, _skill_cells(view, who, skill)) for skill in who.sheet.skills]
        items = [_item_row(view, who, item) for item in who.sheet.items]
        return [
            main_panel(view, who, values, _band("hp", who.max_hp)),
            skill_panel(who, skills),
            Panel([message("panel.items")], items, Command("item", {"who": who.name})),
        ]

    closing = staticmethod(closing)


def _usual_dice(who: Actor, purpose: Purpose) -> str:
    skills = usual_skill(who, purpose, None)
    return Attempt(who, purpose, Command(""), None, skills, (), who.sheet.weapon).check.notation


def _named(view: View[Sheet], who: Actor, ability: Skill | Item) -> Displayable:
    traits = summary(view, who, ability)
    return message("list.noted", name=ability.name, note=traits) if traits else ability.name


def _band(name: str, value: int) -> Message:
    band = label("band", f"{name}-{bisect_right(_BANDS, value)}")
    return message("band.of", stat=label("stat", name), value=value, band=band)


def _values(view: View[Sheet], who: Actor) -> Iterator[list[Displayable]]:
    """The rows at the top of a sheet: a name, the value, and a note."""
    sheet, power, protection = who.sheet, damage.usual_power(who), damage.protection(who)
    if sheet.orders:
        orders = [
            message("value-of.order", order=order, number=NUMBERS[order]) for order in sheet.orders
        ]
        yield [message("row.orders"), message("list.wide", items=orders), ""]
        left = message("value-of.converge", left=converges_left(who), uses=len(sheet.skills))
        yield [message("row.rd"), message("list.wide", items=[*_rd(sheet), left]), ""]
    speed = statuses.speed(who)
    yield [
        message("row.speed"),
        message("value-of.speed", speed=speed, adapt=stat(who, "adapt")),
        _band("speed", speed),
    ]
    yield [
        message("row.power"),
        message("value-of.sum", terms=power),
        _band("attack", stat(who, "attack")),
    ]
    yield [
        message("row.protection"),
        message("value-of.sum", terms=protection),
        _band("defence", stat(who, "defence")),
    ]
    if who.kind == "pc":
        release = message(
            "value-of.release", release=sheet.release, tier=sheet.tier, ups=sheet.tonight.ups
        )
        yield [message("row.release"), release, ""]
        if (danger := risk(view, who)) is not None:
            yield [message("row.risk"), message("risk.now", chance=percent(danger)), ""]
    else:
        hit, evade, initiative = (
            _usual_dice(who, purpose) for purpose in ("attack", "evade", "speed")
        )
        yield [
            message("row.rolls"),
            message("value-of.rolls", hit=hit, evade=evade, initiative=initiative),
            "",
        ]
    for title, extras in (("other", list(_extras(who))), ("ties", list(_ties(view, who)))):
        if extras:
            yield [label("row", title), message("list.plain", items=extras), ""]


def _rd(sheet: Sheet) -> Iterator[Message]:
    for order, now in sheet.rd_now.items():
        if now == sheet.rd.get(order, 0):
            yield message("value-of.order", order=order, number=now)
        else:
            yield message("value-of.rd-of", order=order, now=now, allotted=sheet.rd.get(order, 0))


def _extras(who: Actor) -> Iterator[Message]:
    sheet = who.sheet
    values: dict[str, int | str | None] = {
        "craft": stat(who, "craft"),
        "romance": stat(who, "romance"),
        "exp": sheet.exp,
        "narrative": sheet.tonight.narrative,
        "type": sheet.type != "N" and sheet.type,
        "sex": sheet.sex,
        "age": sheet.age,
        "not-human": not sheet.human,
        "not-humanoid": not sheet.humanoid,
        "hair": sheet.hair,
        "height": sheet.height,
        "title": sheet.title,
        "forebear": sheet.forebear,
        "limit-over": sheet.limit_over,
        "retired": sheet.retired,
        "god": sheet.god,
        "critical": sheet.critical < 12 and sheet.critical,
        "release-dice": sheet.release_dice,
        "converges": sheet.converges,
        "true-evil": sheet.true_evil,
    }
    yield from (Message(f"extra.{key}", {"value": value}) for key, value in values.items() if value)
    yield from (label("limb", limb) for limb in sheet.lost_limbs)


def _ties(view: View[Sheet], who: Actor) -> Iterator[Message]:
    """By the character while they are on the roster, so that a hidden one is kept from the players."""
    sheet = who.sheet
    for key, names in (
        ("bonds", sheet.bonds),
        ("obeys", [sheet.obeys]),
        ("gifts", sheet.gifts_due),
    ):
        for name in filter(None, names):
            other = view.called(name)
            yield Message(
                f"extra.{key}", {"value": other.ref if other and other.name == name else name}
            )


def _skill_cells(view: View[Sheet], who: Actor, skill: Skill) -> list[Displayable]:
    marks = [label("trait", mark) for mark in ("passive", "support") if getattr(skill, mark)]
    timings = message("list.plain", items=[label("timing", timing) for timing in skill.for_])
    return [skill.order or "", timings, summary(view, who, skill, *marks)]


def _item_row(view: View[Sheet], who: Actor, item: Item) -> Row:
    marks: list[Displayable] = [label("category", item.category)]
    if item.value:
        marks = [message("count.some", status=marks[0], count=item.value)]
    if item.count != 1 and item.category != "consumable":
        marks.append(message("trait.count", count=item.count))
    if not item.awake:
        marks.append(message("trait.dormant", rank=item.dormant or ""))
    if item.rank:
        marks.append(message("trait.rank", rank=item.rank))
    marks += [label("trait", mark) for mark in ("equipped", "special") if getattr(item, mark)]
    cells = [item.name, summary(view, who, item, *marks)]
    return Row(cells, Command("item", {"who": who.name, "item": item.name}), item.text)
