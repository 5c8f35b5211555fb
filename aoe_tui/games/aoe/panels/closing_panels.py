"""What the end-of-session screen shows of this game."""

from collections.abc import Iterator

from aoe_tui.core.context import View
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Atom, Phrase, label, percent, say
from aoe_tui.core.sheets.panels import Chart, Closing, Panel, Row, Series
from aoe_tui.games.aoe.board import board
from aoe_tui.games.aoe.campaign import world
from aoe_tui.games.aoe.campaign.last_check import awaits_result, next_step, table_for
from aoe_tui.games.aoe.character.risk import last_check_of, risk, special_gear
from aoe_tui.games.aoe.character.sheet import LIMIT, Actor, Sheet


def closing(view: View[Sheet]) -> Closing:
    pcs = [who for who in view.state.roster if who.kind == "pc"]
    headings = [label("column", name) for name in ("pc", "ups", "gear", "was", "last", "now", "tier", "step")]
    return Closing(
        Panel(headings, [_row(view, who) for who in pcs]), list(_outlook(view)), list(_charts(view, pcs))
    )


def _row(view: View[Sheet], who: Actor) -> Row:
    sheet, tonight = who.sheet, who.sheet.tonight
    step = "rampage" if awaits_result(who) and not tonight.growth else next_step(who)
    roll, added = tonight.last_check, say("closing.away") if who.away else ""
    if roll:
        added = say("closing.added", amount=roll.total)
    elif step:
        check = last_check_of(who)
        added = say("closing.to-roll", dice=check.notation) if check.pools else say("closing.no-dice")
    todo: Atom = (
        label("state", who.condition) if who.gone else label("step", "retired" if sheet.retired else "done")
    )
    if step:
        todo = say("closing.points", points=tonight.growth.total) if tonight.growth else label("step", step)
    if danger := risk(view, who):
        todo = say("risk.step", chance=percent(danger))
    was, now = (max(0, sheet.release - roll.total), sheet.release) if roll else (sheet.release, "")
    notes = list(_notes(who))
    return Row(
        [who.name, tonight.ups, special_gear(who), was, added, now, sheet.tier, todo],
        Command(step, {"who": who.name}) if step else None,
        say("list.sentences", items=notes) if notes else "",
    )


def _notes(who: Actor) -> Iterator[Phrase]:
    sheet, tonight = who.sheet, who.sheet.tonight
    if tonight.last_check:
        yield say("last-check.made", who=who, roll=tonight.last_check, release=sheet.release, tier=sheet.tier)
    if tonight.rampage:
        yield say("last-check.result", who=who, text=tonight.rampage)
    elif awaits_result(who):
        yield (
            say("last-check.ending")
            if table_for(who) == "ending"
            else say("last-check.rampage", tier=sheet.tier)
        )
    if tonight.growth:
        yield say("growth.rolled", who=who, roll=tonight.growth)


def _outlook(view: View[Sheet]) -> Iterator[Row]:
    own, added = board(view), world.tonights_sum(view)
    if own.world_limit is not None:
        book = world.book_average(view.state.session)
        told = [
            say(
                "world.so-far",
                was=own.world,
                added=added,
                now=own.world + added,
                limit=own.world_limit,
                book=book,
            )
        ]
        told += [say("world.last")] * world.looks_like_the_last(view, after_tonight=True)
        yield Row([say("world.title"), say("list.sentences", items=told)])


def _charts(view: View[Sheet], pcs: list[Actor]) -> Iterator[Chart]:
    """The session that is on counts as it stands now."""
    session, own, playing = view.state.session, board(view), world.tonights_pcs(view)
    lines = [
        Series(who.name, who.sheet.release_after | ({session: who.sheet.release} if who in playing else {}))
        for who in pcs
    ]
    yield Chart(say("chart.release"), [line for line in lines if line.points], LIMIT)
    if own.world_limit is not None:
        sums = dict(enumerate([*own.world_after, own.world + world.tonights_sum(view)], 1))
        book = {each: world.book_average(each) for each in range(1, max(10, session) + 1)}
        yield Chart(
            say("world.title"),
            [Series(say("chart.sum"), sums), Series(say("chart.book"), book, faint=True)],
            own.world_limit,
        )
