"""What the screens show of this game."""

from collections.abc import Sequence
from typing import get_args

from aoe_tui.core.context import View
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Atom, Phrase, label, say
from aoe_tui.core.model.character import Side
from aoe_tui.core.rules.fight import one_more
from aoe_tui.core.sheets.common_panels import out_of, own_rows, skill_panel
from aoe_tui.core.sheets.panels import Closing, Panel, Panels, Row
from aoe_tui.core.sheets.plain_items import item_panel, traits
from aoe_tui.games.psychic.sheet import AFFINITIES, Psychic, Sheet, Skill, Stat


def skill_traits(view: View[Sheet], skill: Skill) -> Atom:
    lead: list[Atom] = [label("trait", mark) for mark in ("app", "area") if getattr(skill, mark)]
    if skill.attacks:
        lead.insert(
            0, say("count.some", status=label("element", skill.element or "physical"), count=skill.damage)
        )
    return traits(view, skill, *lead)


def _affinities(who: Psychic) -> list[Row]:
    lists = {name: [label("element", element) for element in getattr(who.sheet, name)] for name in AFFINITIES}
    return [Row([label("row", name), say("list.plain", items=each)]) for name, each in lists.items() if each]


class PsychicPanels(Panels[Sheet]):
    def headings(self, side: Side) -> Sequence[Phrase]:
        return [label("stat", name) for name in ("will", "pk", "esp")] + [say("column.damage")]

    def columns(self, who: Psychic) -> Sequence[Atom]:
        return [who.sheet.will, who.sheet.pk, who.sheet.esp, who.sheet.damage]

    def options(self, view: View[Sheet], who: Psychic) -> Sequence[Row]:
        skills = [skill for skill in who.sheet.skills if skill.name not in one_more.barred(view, who)]
        named = [say("list.noted", name=skill.name, note=skill_traits(view, skill)) for skill in skills]
        return [
            *([Row([say("panel.skills"), say("list.wide", items=named)])] if named else []),
            *_affinities(who),
        ]

    def sheet(self, view: View[Sheet], who: Psychic) -> Sequence[Panel]:
        stats = [
            say("count.some", status=label("stat", name), count=who.sheet.stat(name))
            for name in get_args(Stat)
        ]
        rows = [
            Row([say("row.stats"), say("list.wide", items=stats)]),
            Row(
                [say("row.normal"), say("count.some", status=say("element.physical"), count=who.sheet.damage)]
            ),
            *_affinities(who),
            *([Row([say("column.marks"), who.sheet.marks])] if who.kind == "pc" else []),
        ]
        skills = skill_panel(who, [(skill, [skill_traits(view, skill)]) for skill in who.sheet.skills])
        return [own_rows(view, who, rows), skills, item_panel(view, who)]

    def closing(self, view: View[Sheet]) -> Closing:
        rows = []
        for who in view.state.roster:
            if who.kind == "pc":
                rescue = Command("rescue", {"who": who.name}) if who.condition == "lost" else None
                life, state = out_of(who.hp, who.max_hp), label("state", who.condition)
                rows.append(
                    Row(
                        [who.name, life, who.sheet.marks, state, say("psychic.rescue") if rescue else ""],
                        rescue,
                    )
                )
        return Closing(
            Panel([label("column", name) for name in ("pc", "hp", "marks", "state", "step")], rows)
        )
