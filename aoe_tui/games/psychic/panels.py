"""What the screens show of the psychic game."""

from collections.abc import Sequence

from aoe_tui.api import (
    Amount,
    Command,
    Displayable,
    Message,
    Panel,
    Panels,
    Row,
    SessionEnd,
    Side,
    View,
    boosted,
    describe_on_sheet,
    describe_traits,
    item_panel,
    label,
    main_panel,
    message,
    name_with_note,
    one_more,
    out_of,
    skill_panel,
)
from aoe_tui.games.psychic.cards import session_cards
from aoe_tui.games.psychic.sheet import (
    AFFINITIES,
    STATS,
    Psychic,
    Sheet,
    Skill,
    Stat,
    boosted_stat,
    normal_damage,
)

_COLUMN_STATS: tuple[Stat, ...] = ("will", "pk", "esp")


class PsychicPanels(Panels[Sheet]):
    """Shows stats, the normal attack, affinities and marks."""

    def headings(self, side: Side) -> Sequence[Message]:
        stats = [label("stat", stat) for stat in _COLUMN_STATS]
        return [*stats, message("column.damage")]

    def columns(self, view: View[Sheet], who: Psychic) -> Sequence[Displayable]:
        who = boosted(view, who)
        stats = [boosted_stat(who, stat) for stat in _COLUMN_STATS]
        return [*stats, normal_damage(who)]

    def options(self, view: View[Sheet], who: Psychic) -> Sequence[Row]:
        barred = one_more.barred(view, who)
        skills = [
            name_with_note(skill.name, skill_traits(view, skill))
            for skill in who.sheet.skills
            if skill.name not in barred
        ]
        rows = []
        if skills:
            rows.append(Row([message("panel.skills"), message("list.wide", items=skills)]))
        return rows + _affinity_rows(who)

    def sheet(self, view: View[Sheet], who: Psychic) -> Sequence[Panel]:
        as_boosted = boosted(view, who)
        stats = [
            _with_number(label("stat", stat), boosted_stat(as_boosted, stat)) for stat in STATS
        ]
        normal_attack = _with_number(message("element.physical"), normal_damage(as_boosted))
        rows = [
            Row([message("row.stats"), message("list.wide", items=stats)], opens_on=STATS),
            Row([message("row.normal"), normal_attack], opens_on=("damage",)),
            *_affinity_rows(who),
        ]
        if who.kind == "pc":
            rows.append(Row([message("column.marks"), who.sheet.marks], opens_on=("marks",)))
        skills = [(skill, [_on_sheet(view, skill)]) for skill in who.sheet.skills]
        return [main_panel(view, who, rows), skill_panel(who, skills), item_panel(view, who)]

    def session_end(self, view: View[Sheet]) -> SessionEnd:
        headings = [label("column", name) for name in ("pc", "hp", "marks", "state", "step")]
        rows = [_closing_row(who) for who in view.state.roster if who.kind == "pc"]
        return SessionEnd(Panel(headings, rows), [_cards_row(view)])


def skill_traits(view: View[Sheet], skill: Skill) -> Displayable:
    """Describe a skill in one line: its attack, its flags and its effects."""
    traits: list[Displayable] = []
    if skill.is_attack:
        traits.append(_with_number(label("element", skill.attack_element), skill.damage))
    if skill.app:
        traits.append(label("trait", "app"))
    if skill.area:
        traits.append(label("trait", "area"))
    return describe_traits(view, skill, *traits)


def _on_sheet(view: View[Sheet], skill: Skill) -> Displayable:
    facts = [label("trait", "app")] if skill.app else []
    return describe_on_sheet(view, skill, *facts)


def _with_number(name: Displayable, number: Amount) -> Message:
    return message("count.some", status=name, count=number)


def _affinity_rows(who: Psychic) -> list[Row]:
    """Return a row for each of weak, resist and immune that has any elements."""
    rows = []
    for affinity in AFFINITIES:
        elements = [label("element", element) for element in getattr(who.sheet, affinity)]
        if elements:
            rows.append(
                Row(
                    [label("row", affinity), message("list.plain", items=elements)],
                    opens_on=(affinity,),
                )
            )
    return rows


def _cards_row(view: View[Sheet]) -> Row:
    """Return the row that lists the monsters captured in this session."""
    names = session_cards(view)
    cards = message("list.plain", items=names) if names else message("psychic.no-cards")
    return Row([message("row.cards"), cards])


def _closing_row(who: Psychic) -> Row:
    """Return how a PC stands at the end of a session. A lost PC's row opens `rescue`."""
    cells: list[Displayable] = [
        who.name,
        out_of(who.hp, who.max_hp),
        who.sheet.marks,
        label("state", who.condition),
    ]
    if who.condition == "lost":
        return Row([*cells, message("psychic.rescue")], Command("rescue", {"who": who.name}))
    return Row([*cells, ""])
