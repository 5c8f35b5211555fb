"""What the screens show of this game."""

from collections.abc import Sequence
from typing import get_args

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
    one_more,
    out_of,
    skill_panel,
)
from aoe_tui.games.psychic.sheet import AFFINITIES, Psychic, Sheet, Skill, Stat


def skill_traits(view: View[Sheet], skill: Skill) -> Displayable:
    lead: list[Displayable] = [
        label("trait", mark) for mark in ("app", "area") if getattr(skill, mark)
    ]
    if skill.attacks:
        lead.insert(
            0,
            message(
                "count.some",
                status=label("element", skill.element or "physical"),
                count=skill.damage,
            ),
        )
    return describe_traits(view, skill, *lead)


def _affinities(who: Psychic) -> list[Row]:
    lists = {
        name: [label("element", element) for element in getattr(who.sheet, name)]
        for name in AFFINITIES
    }
    return [
        Row([label("row", name), message("list.plain", items=each)])
        for name, each in lists.items()
        if each
    ]


class PsychicPanels(Panels[Sheet]):
    def headings(self, side: Side) -> Sequence[Message]:
        return [label("stat", name) for name in ("will", "pk", "esp")] + [message("column.damage")]

    def columns(self, who: Psychic) -> Sequence[Displayable]:
        return [who.sheet.will, who.sheet.pk, who.sheet.esp, who.sheet.damage]

    def options(self, view: View[Sheet], who: Psychic) -> Sequence[Row]:
        skills = [
            skill for skill in who.sheet.skills if skill.name not in one_more.barred(view, who)
        ]
        named = [
            message("list.noted", name=skill.name, note=skill_traits(view, skill))
            for skill in skills
        ]
        return [
            *([Row([message("panel.skills"), message("list.wide", items=named)])] if named else []),
            *_affinities(who),
        ]

    def sheet(self, view: View[Sheet], who: Psychic) -> Sequence[Panel]:
        stats = [
            message("count.some", status=label("stat", name), count=who.sheet.stat(name))
            for name in get_args(Stat)
        ]
        rows = [
            Row([message("row.stats"), message("list.wide", items=stats)]),
            Row(
                [
                    message("row.normal"),
                    message(
                        "count.some", status=message("element.physical"), count=who.sheet.damage
                    ),
                ]
            ),
            *_affinities(who),
            *([Row([message("column.marks"), who.sheet.marks])] if who.kind == "pc" else []),
        ]
        skills = skill_panel(
            who, [(skill, [skill_traits(view, skill)]) for skill in who.sheet.skills]
        )
        return [main_panel(view, who, rows), skills, item_panel(view, who)]

    def closing(self, view: View[Sheet]) -> SessionEnd:
        rows = []
        for who in view.state.roster:
            if who.kind == "pc":
                rescue = Command("rescue", {"who": who.name}) if who.condition == "lost" else None
                life, state = out_of(who.hp, who.max_hp), label("state", who.condition)
                rows.append(
                    Row(
                        [
                            who.name,
                            life,
                            who.sheet.marks,
                            state,
                            message("psychic.rescue") if rescue else "",
                        ],
                        rescue,
                    )
                )
        return SessionEnd(
            Panel([label("column", name) for name in ("pc", "hp", "marks", "state", "step")], rows)
        )
