"""What the screens show of NoisyBlue."""

from collections.abc import Iterable, Sequence

from aoe_tui.api import (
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
    item_panel,
    label,
    main_panel,
    message,
    out_of,
    skill_panel,
    status_labels,
)
from aoe_tui.games.noisyblue.sheet import RATING, Person, Sheet, Skill, boosted_stats


class NoisyBluePanels(Panels[Sheet]):
    """Shows mental power, stats and skills."""

    def headings(self, side: Side) -> Sequence[Message]:
        return [label("pool", "mp")]

    def columns(self, view: View[Sheet], who: Person) -> Sequence[Displayable]:
        return [_mp(who)]

    def options(self, view: View[Sheet], who: Person) -> Sequence[Row]:
        rows = []
        if who.sheet.stats:
            rows.append(_stats_row(view, who))
        if levels := [(skill.name, skill.level) for skill in who.sheet.skills if skill.is_rolled]:
            rows.append(Row([message("panel.skills"), _list_ratings(levels)]))
        return rows

    def sheet(self, view: View[Sheet], who: Person) -> Sequence[Panel]:
        rows = [Row([label("pool", "mp"), _mp(who)], opens_on=("mp", "max-mp"))]
        if who.sheet.stats:
            rows.append(_stats_row(view, who))
        skills = [
            (skill, [_level(skill), describe_on_sheet(view, skill)]) for skill in who.sheet.skills
        ]
        return [main_panel(view, who, rows), skill_panel(who, skills), item_panel(view, who)]

    def session_end(self, view: View[Sheet]) -> SessionEnd:
        headings = [
            message("column.pc"),
            message("column.hp"),
            label("pool", "mp"),
            message("column.state"),
            message("row.statuses"),
        ]
        rows = [_closing_row(view, who) for who in view.state.roster if who.kind == "pc"]
        return SessionEnd(Panel(headings, rows))


def _mp(who: Person) -> Message:
    return out_of(who.sheet.mp, who.sheet.max_mp)


def _stats_row(view: View[Sheet], who: Person) -> Row:
    stats = boosted_stats(boosted(view, who))
    return Row([message("row.stats"), _list_ratings(stats.items())], opens_on=("stats",))


def _level(skill: Skill) -> str:
    """Return a skill's value. A timed or passive one may have none."""
    return RATING.write(skill.level) if skill.is_rolled or skill.level else ""


def _list_ratings(ratings: Iterable[tuple[str, int]]) -> Message:
    """List stats or skills, each with its value."""
    items = [
        message("count.some", status=name, count=RATING.write(value)) for name, value in ratings
    ]
    return message("list.plain", items=items)


def _closing_row(view: View[Sheet], who: Person) -> Row:
    """Return how a PC stands at the end of a session."""
    hp = out_of(who.hp, who.max_hp)
    statuses = message("list.plain", items=status_labels(view, who))
    return Row([who.name, hp, _mp(who), label("state", who.condition), statuses])
