"""What the screens show of Verse World."""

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
    boosted,
    describe_on_sheet,
    describe_traits,
    item_panel,
    label,
    main_panel,
    message,
    name_with_note,
    out_of,
    skill_panel,
)
from aoe_tui.games.verse.board import board_of
from aoe_tui.games.verse.sheet import (
    MECH_STATS,
    PERSONAL_STATS,
    Hero,
    Sheet,
    Skill,
    Stat,
    boosted_protection,
    boosted_stats,
)


class VersePanels(Panels[Sheet]):
    """Shows MP, hero points, magic protection, stats and the mech."""

    def headings(self, side: Side) -> Sequence[Message]:
        return [label("pool", "mp"), label("pool", "hep"), message("column.protection")]

    def columns(self, view: View[Sheet], who: Hero) -> Sequence[Displayable]:
        return [_mp(who), _hero_points(who), boosted_protection(boosted(view, who))]

    def options(self, view: View[Sheet], who: Hero) -> Sequence[Row]:
        rows = [_stats_row(view, who)]
        skills = [
            name_with_note(skill.name, skill_traits(view, skill)) for skill in who.sheet.skills
        ]
        if skills:
            rows.append(Row([message("panel.skills"), message("list.wide", items=skills)]))
        return rows

    def sheet(self, view: View[Sheet], who: Hero) -> Sequence[Panel]:
        columns = zip(self.headings(who.side), self.columns(view, who), strict=True)
        rows = [Row(cells, opens_on=("mp", "hep", "protection")) for cells in columns]
        rows.append(_stats_row(view, who))
        if who.sheet.mech:
            rows.append(
                Row(
                    [who.sheet.mech, _describe_mech(who.sheet)],
                    opens_on=("mech", "mech-mp", "mech-stats"),
                )
            )
        skills = [(skill, [_on_sheet(view, skill)]) for skill in who.sheet.skills]
        return [main_panel(view, who, rows), skill_panel(who, skills), item_panel(view, who)]

    def session_end(self, view: View[Sheet]) -> SessionEnd:
        headings = [
            message("column.pc"),
            message("column.hp"),
            label("pool", "mp"),
            label("pool", "hep"),
            message("column.state"),
        ]
        rows = [_closing_row(who) for who in view.state.roster if who.kind == "pc"]
        outlook = message("hero.outlook", number=board_of(view).scenario)
        return SessionEnd(Panel(headings, rows), [Row([message("row.scenario"), outlook])])


def skill_traits(view: View[Sheet], skill: Skill) -> Displayable:
    """Describe a skill by its level, or a spell by its cost and what it does."""
    traits = []
    if skill.is_rolled or (skill.level and not skill.is_spell):
        traits.append(message("trait.level", level=skill.level))
    if skill.is_spell or skill.mp:
        traits.append(message("trait.mp", mp=skill.mp))
    if skill.damage:
        traits.append(message("trait.damage", damage=skill.damage))
    if skill.senki:
        traits.append(message("trait.senki"))
    if skill.compound:
        traits.append(message("trait.compound", level=skill.compound))
    return describe_traits(view, skill, *traits)


def _on_sheet(view: View[Sheet], skill: Skill) -> Displayable:
    facts = []
    if skill.level or (skill.does_nothing and not skill.is_spell and not skill.when):
        facts.append(message("trait.level", level=skill.level))
    if skill.senki:
        facts.append(message("trait.senki"))
    if skill.compound:
        facts.append(message("trait.compound", level=skill.compound))
    return describe_on_sheet(view, skill, *facts)


def _mp(who: Hero) -> Message:
    return out_of(who.sheet.mp, who.sheet.max_mp)


def _hero_points(who: Hero) -> Message:
    return out_of(who.sheet.hep, who.sheet.max_hep)


def _list_stats(values: Mapping[Stat, int], stats: Sequence[Stat]) -> Message:
    """List these stats, each with its value."""
    items = [
        message("count.some", status=label("term", stat), count=values.get(stat, 0))
        for stat in stats
    ]
    return message("list.plain", items=items)


def _stats_row(view: View[Sheet], who: Hero) -> Row:
    stats = boosted_stats(boosted(view, who))
    return Row([message("row.stats"), _list_stats(stats, PERSONAL_STATS)], opens_on=("stats",))


def _describe_mech(sheet: Sheet) -> Message:
    stats = _list_stats(sheet.mech_stats, MECH_STATS)
    mp = out_of(sheet.mech_mp, sheet.max_mech_mp)
    return message("mech.sheet", stats=stats, mp=mp, casting=sheet.mech_casting)


def _closing_row(who: Hero) -> Row:
    """Return how a PC stands at the end of a session. The row opens `scenario next`."""
    hp = out_of(who.hp, who.max_hp)
    cells: list[Displayable] = [
        who.name,
        hp,
        _mp(who),
        _hero_points(who),
        label("state", who.condition),
    ]
    return Row(cells, Command("scenario", {"title": "next"}))
