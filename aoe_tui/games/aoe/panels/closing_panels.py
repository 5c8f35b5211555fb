"""The end-of-session screen: each PC's remaining steps, World HP, and the charts of both."""

from aoe_tui.api import (
    Chart,
    Command,
    Displayable,
    Message,
    Panel,
    Row,
    Series,
    SessionEnd,
    View,
    label,
    message,
    percent,
)
from aoe_tui.games.aoe.board import board
from aoe_tui.games.aoe.campaign import world
from aoe_tui.games.aoe.campaign.closing_steps import next_step, sits_out
from aoe_tui.games.aoe.campaign.last_check import ENDING_TABLE, awaits_table_result, table_due
from aoe_tui.games.aoe.character.risk import last_check_of, loss_chance, special_gear
from aoe_tui.games.aoe.character.sheet import RELEASE_LIMIT, Actor, Sheet

_COLUMNS = ("pc", "ups", "gear", "was", "last", "now", "tier", "step")
_MIN_SESSIONS_CHARTED = 10
"""How far the book's averages are drawn, until the campaign is longer than that."""


def session_end(view: View[Sheet]) -> SessionEnd:
    """Return all that the screen shows. World HP is left out unless the campaign plays with it."""
    pcs = [who for who in view.state.roster if who.kind == "pc"]
    headings = [label("column", name) for name in _COLUMNS]
    steps = Panel(headings, [_pc_row(view, pc) for pc in pcs])
    outlook = []
    charts = [_release_chart(view, pcs)]
    limit = board(view).world_limit
    if limit is not None:
        outlook.append(_world_row(view, limit))
        charts.append(_world_chart(view, limit))
    return SessionEnd(steps, outlook, charts)


def _pc_row(view: View[Sheet], pc: Actor) -> Row:
    """Return a PC's cells under `_COLUMNS`, on a row that opens the form of their next step."""
    sheet = pc.sheet
    verb = _next_verb(pc)
    release_before = sheet.release
    release_after: Displayable = ""
    if last_check := sheet.tonight.last_check:
        release_before = max(0, sheet.release - last_check.total)
        release_after = sheet.release
    cells: list[Displayable] = [
        pc.name,
        sheet.tonight.ups,
        special_gear(pc),
        release_before,
        _last_check_cell(pc, verb),
        release_after,
        sheet.tier,
        _step_cell(view, pc, verb),
    ]
    command = Command(verb, {"who": pc.name}) if verb else None
    return Row(cells, command, note=_note(pc))


def _next_verb(pc: Actor) -> str | None:
    """Return the verb of their next step. A table's result is asked for until they roll growth."""
    if awaits_table_result(pc) and not pc.sheet.tonight.growth:
        return "rampage"
    return next_step(pc)


def _last_check_cell(pc: Actor, verb: str | None) -> Displayable:
    """Return what their last check added, or else the dice that it will take."""
    if last_check := pc.sheet.tonight.last_check:
        return message("closing.added", amount=last_check.total)
    if verb is None:
        return message("closing.away") if pc.away else ""
    check = last_check_of(pc)
    if not check.pools:
        return message("closing.no-dice")
    return message("closing.to-roll", dice=check.notation)


def _step_cell(view: View[Sheet], pc: Actor, verb: str | None) -> Message:
    """Return their next step, or why they have none. A risk of being lost comes before either."""
    if chance := loss_chance(view, pc):
        return message("risk.step", chance=percent(chance))
    if verb:
        if growth := pc.sheet.tonight.growth:
            return message("closing.points", points=growth.total)
        return label("step", verb)
    if pc.gone:
        return label("state", pc.condition)
    if sits_out(pc):
        return label("step", "sits-out")
    return label("step", "retired" if pc.sheet.retired else "done")


def _note(pc: Actor) -> Displayable:
    """Return how their last check, its table and their growth roll have gone so far."""
    sheet = pc.sheet
    tonight = sheet.tonight
    sentences = []
    if roll := tonight.last_check:
        sentences.append(
            message("last-check.made", who=pc, roll=roll, release=sheet.release, tier=sheet.tier)
        )
    if tonight.rampage:
        sentences.append(message("last-check.result", who=pc, text=tonight.rampage))
    elif awaits_table_result(pc):
        if table_due(pc) == ENDING_TABLE:
            sentences.append(message("last-check.ending"))
        else:
            sentences.append(message("last-check.rampage", tier=sheet.tier))
    if tonight.growth:
        sentences.append(message("growth.rolled", who=pc, roll=tonight.growth))
    return message("list.sentences", items=sentences) if sentences else ""


def _world_row(view: View[Sheet], limit: int) -> Row:
    """Return where World HP would stand if the session ended now."""
    before = board(view).world
    added = world.session_release(view)
    after = before + added
    book = world.book_average(view.state.session)
    sentences = [
        message("world.so-far", was=before, added=added, now=after, limit=limit, book=book)
    ]
    if world.is_limit_near(after, added, limit):
        sentences.append(message("world.last"))
    return Row([message("world.title"), message("list.sentences", items=sentences)])


def _release_chart(view: View[Sheet], pcs: list[Actor]) -> Chart:
    """Chart each PC's release total by session. The current session counts as it stands."""
    playing = world.session_pcs(view)
    series = []
    for pc in pcs:
        totals = dict(pc.sheet.release_after)
        if pc in playing:
            totals[view.state.session] = pc.sheet.release
        if totals:
            series.append(Series(pc.name, totals))
    return Chart(message("chart.release"), series, RELEASE_LIMIT)


def _world_chart(view: View[Sheet], limit: int) -> Chart:
    """Chart World HP beside the book's averages. The current session counts as it stands."""
    campaign = board(view)
    current_sum = campaign.world + world.session_release(view)
    sums = dict(enumerate([*campaign.world_after, current_sum], start=1))
    last_session = max(_MIN_SESSIONS_CHARTED, view.state.session)
    averages = {session: world.book_average(session) for session in range(1, last_session + 1)}
    series = [
        Series(message("chart.sum"), sums),
        Series(message("chart.book"), averages, faint=True),
    ]
    return Chart(message("world.title"), series, limit)
