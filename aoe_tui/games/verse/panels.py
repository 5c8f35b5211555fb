"""What the screens show of this game."""

from collections.abc import Mapping, Sequence

from aoe_tui.api import (
    Command,
    Displayable,
    Message,
    Panel,
    Panels,
    Row,
    SessionEnd,
    Side,
    View,
    describe_traits,
    item_panel,
    label,
    main_panel,
    message,
    out_of,
    skill_panel,
)
from aoe_tui.games.verse.sheet import MECH_STATS, OWN_STATS, Hero, Sheet, Skill, Stat, board


def spell_traits(view: View[Sheet], skill: Skill) -> Displayable:
    if not skill.is_spell:
        return message("trait.level", level=skill.level)
    lead: list[Displayable] = [message("trait.mp", mp=skill.mp)]
    lead += [message("trait.damage", damage=skill.damage)] * bool(skill.damage) + [
        message("trait.senki")
    ] * skill.senki
    lead += [message("trait.compound", level=skill.compound)] * bool(skill.compound)
    return describe_traits(view, skill, *lead)


def _stats(values: Mapping[Stat, int], names: Sequence[Stat]) -> Displayable:
    return message(
        "list.plain",
        items=[
            message("count.some", status=label("term", name), count=values.get(name, 0))
            for name in names
        ],
    )


class VersePanels(Panels[Sheet]):
    def headings(self, side: Side) -> Sequence[Message]:
        return [label("pool", "mp"), label("pool", "hep"), message("column.protection")]

    def columns(self, who: Hero) -> Sequence[Displayable]:
        return [
            out_of(who.sheet.mp, who.sheet.max_mp),
            out_of(who.sheet.hep, who.sheet.max_hep),
            who.sheet.protection,
        ]

    def options(self, view: View[Sheet], who: Hero) -> Sequence[Row]:
        named = [
            message("list.noted", name=skill.name, note=spell_traits(view, skill))
            for skill in who.sheet.skills
        ]
        skills = (
            [Row([message("panel.skills"), message("list.wide", items=named)])] if named else []
        )
        return [Row([message("row.stats"), _stats(who.sheet.stats, OWN_STATS)]), *skills]

    def sheet(self, view: View[Sheet], who: Hero) -> Sequence[Panel]:
        sheet = who.sheet
        rows = [
            Row([heading, value])
            for heading, value in zip(self.headings(who.side), self.columns(who), strict=True)
        ]
        rows.append(Row([message("row.stats"), _stats(sheet.stats, OWN_STATS)]))
        if sheet.mech:
            stats, mp = (
                _stats(sheet.mech_stats, MECH_STATS),
                out_of(sheet.mech_mp, sheet.max_mech_mp),
            )
            rows.append(
                Row(
                    [
                        sheet.mech,
                        message("mech.sheet", stats=stats, mp=mp, casting=sheet.mech_casting),
                    ]
                )
            )
        skills = skill_panel(who, [(skill, [spell_traits(view, skill)]) for skill in sheet.skills])
        return [main_panel(view, who, rows), skills, item_panel(view, who)]

    def closing(self, view: View[Sheet]) -> SessionEnd:
        scenario = Command("scenario", {"step": "next"})
        pcs = [who for who in view.state.roster if who.kind == "pc"]
        rows = [
            Row(
                [
                    who.name,
                    out_of(who.hp, who.max_hp),
                    *self.columns(who)[:2],
                    label("state", who.condition),
                ],
                scenario,
            )
            for who in pcs
        ]
        headings = [
            message("column.pc"),
            message("column.hp"),
            *self.headings("party")[:2],
            message("column.state"),
        ]
        return SessionEnd(
            Panel(headings, rows),
            [Row([message("row.scenario"), message("hero.outlook", number=board(view).scenario)])],
        )
