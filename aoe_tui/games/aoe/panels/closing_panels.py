"""What the end-of-session screen shows of this game."""

from collections.abc import Iterator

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
from aoe_tui.games.aoe.campaign.last_check import awaits_result, next_step, table_for
from aoe_tui.games.aoe.character.risk import last_check_of, risk, special_gear
from aoe_tui.games.aoe.character.sheet import LIMIT, Actor, Sheet


def closing(view: View[Sheet]) -> SessionEnd:
    pcs = [who for who in view.state.roster if who.kind == "pc"]
    headings = [
        label("column", name)
        for name in ("pc", "ups", "gear", "was", "last", "now", "tier", "step")
    ]
    return SessionEnd(
        Panel(headings, [_row(view, who) for who in pcs]),
        list(_outlook(view)),
        list(_charts(view, pcs)),
    )


def _row(view: View[Sheet], who: Actor) -> Row:
    sheet, tonight = who.sheet, who.sheet.tonight
    step = "rampage" if awaits_result(who) and not tonight.growth else next_step(who)
    roll, added = tonight.last_check, message("closing.away") if who.away else ""
    if roll:
        added = message("closing.added", amount=roll.total)
    elif step:
        check = last_check_of(who)
        added = (
            message("closing.to-roll", dice=check.notation)
            if check.pools
            else message("closing.no-dice")
        )
    todo: Displayable = (
        label("state", who.condition)
        if who.gone
        else label("step", "retired" if sheet.retired else "done")
    )
    if step:
        todo = (
            message("closing.points", points=tonight.growth.total)
            if tonight.growth
            else label("step", step)
        )
    if danger := risk(view, who):
        todo = message("risk.step", chance=percent(danger))
    was, now = (max(0, sheet.release - roll.total), sheet.release) if roll else (sheet.release, "")
    notes = list(_notes(who))
    return Row(
        [who.name, tonight.ups, special_gear(who), was, added, now, sheet.tier, todo],
        Command(step, {"who": who.name}) if step else None,
        message("list.sentences", items=notes) if notes else "",
    )


def _notes(who: Actor) -> Iterator[Message]:
    sheet, tonight = who.sheet, who.sheet.tonight
    if tonight.last_check:
        yield message(
            "last-check.made",
            who=who,
            roll=tonight.last_check,
            release=sheet.release,
            tier=sheet.tier,
        )
    if tonight.rampage:
        yield message("last-check.result", who=who, text=tonight.rampage)
    elif awaits_result(who):
        yield (
            message("last-check.ending")
            if table_for(who) == "ending"
            else message("last-check.rampage", tier=sheet.tier)
        )
    if tonight.growth:
        yield message("growth.rolled", who=who, roll=tonight.growth)


def _outlook(view: View[Sheet]) -> Iterator[Row]:
    own, added = board(view), world.tonights_sum(view)
    if own.world_limit is not None:
        book = world.book_average(view.state.session)
        told = [
            message(
                "world.so-far",
                was=own.world,
                added=added,
                now=own.world + added,
                limit=own.world_limit,
                book=book,
            )
        ]
        told += [message("world.last")] * world.looks_like_the_last(view, after_tonight=True)
        yield Row([message("world.title"), message("list.sentences", items=told)])


def _charts(view: View[Sheet], pcs: list[Actor]) -> Iterator[Chart]:
    """The session that is on counts as it stands now."""
    session, own, playing = view.state.session, board(view), world.tonights_pcs(view)
    lines = [
        Series(
            who.name,
            who.sheet.release_after | ({session: who.sheet.release} if who in playing else {}),
        )
        for who in pcs
    ]
    yield Chart(message("chart.release"), [line for line in lines if line.points], LIMIT)
    if own.world_limit is not None:
        sums = dict(enumerate([*own.world_after, own.world + world.tonights_sum(view)], 1))
        book = {each: world.book_average(each) for each in range(1, max(10, session) + 1)}
        yield Chart(
            message("world.title"),
            [Series(message("chart.sum"), sums), Series(message("chart.book"), book, faint=True)],
            own.world_limit,
        )
