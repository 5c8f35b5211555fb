"""This game's `Panels`: its part of the combat screen, and where its other panels come from."""

from collections.abc import Sequence

from aoe_tui.api import (
    Displayable,
    Message,
    Panels,
    Row,
    Side,
    View,
    boosted,
    label,
    message,
    name_with_note,
    one_more,
    sum_terms,
)
from aoe_tui.games.aoe.character import damage
from aoe_tui.games.aoe.character.kit import Item, Skill
from aoe_tui.games.aoe.character.sheet import Actor, Sheet, converges_left
from aoe_tui.games.aoe.character.traits import describe_ability, up_risk
from aoe_tui.games.aoe.checks.selection import skills_for
from aoe_tui.games.aoe.combat.use import usable
from aoe_tui.games.aoe.panels.closing_panels import session_end
from aoe_tui.games.aoe.panels.sheet_panels import sheet_panels, usual_dice, usual_power


class AoePanels(Panels[Sheet]):
    """What the screens show of Act of Everything."""

    sheet = staticmethod(sheet_panels)
    session_end = staticmethod(session_end)

    def scene(self, view: View[Sheet]) -> Sequence[Message]:
        """Return the narrative points of each PC in the scene (3.14-11)."""
        members = view.state.scene.members if view.state.scene else []
        points = [
            message("narrative.left", who=who, left=who.sheet.tonight.narrative)
            for who in view.state.roster
            if who.kind == "pc" and who.id in members
        ]
        return [message("narrative.in-scene", points=points)] if points else []

    def headings(self, side: Side) -> Sequence[Message]:
        names = ["power", "protection"]
        if side == "party":
            names += ["rd", "converge", "release"]
        else:
            names += ["hit", "evade"]
        return [label("column", name) for name in names]

    def columns(self, view: View[Sheet], who: Actor) -> Sequence[Displayable]:
        with_boosts = boosted(view, who)
        power = sum_terms(usual_power(view, who))
        protection = sum_terms(damage.protection(with_boosts))
        if who.side == "party":
            rd = who.sheet.rd_on(who.sheet.orders)
            return [power, protection, rd, converges_left(with_boosts), _release(who)]
        return [power, protection, usual_dice(view, who, "attack"), usual_dice(view, who, "evade")]

    def options(self, view: View[Sheet], who: Actor) -> Sequence[Row]:
        barred = one_more.barred(view, who)
        groups: dict[str, Sequence[Skill | Item]] = {
            "attack": [skill for skill in skills_for(who, "attack") if skill.name not in barred],
            "use": usable(who),
            "evade": skills_for(who, "evade"),
        }
        rows = []
        for title, abilities in groups.items():
            if abilities:
                described = [
                    name_with_note(ability.name, describe_ability(view, who, ability))
                    for ability in abilities
                ]
                rows.append(Row([label("option", title), message("list.wide", items=described)]))
        return rows

    def costs(self, view: View[Sheet], who: Actor, ability: Skill | Item) -> Sequence[Displayable]:
        costs: list[Displayable] = []
        if isinstance(ability, Skill) and ability.cost:
            costs.append(message("trait.cost", count=ability.cost))
        if ability.up:
            costs.append(message("trait.up"))
        return costs + up_risk(view, who, ability)


def _release(who: Actor) -> Displayable:
    """Return their release total, and the UPs that the last check will add to it."""
    ups = who.sheet.tonight.ups
    if not ups:
        return who.sheet.release
    return message("column.release-and-ups", release=who.sheet.release, ups=ups)
