"""The parts of a seat's page that follow the game. A stream sends each one when it changes."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from markupsafe import Markup

from aoe_tui.core.messages import Displayable, Message
from aoe_tui.core.rules.fight import order
from aoe_tui.core.sheets.panels import Panel, Row
from aoe_tui.layout.entries import entry_rows
from aoe_tui.layout.passages import passage_of
from aoe_tui.players.projection import KnownEntry
from aoe_tui.players.seat.view import SeatView
from aoe_tui.web.pages.painting import Canvas

# The first page stays small however long the campaign is. What does not fit is a link away.
LOG_ENTRIES = 12
_LOG_BYTES = 5000
_ENTRY_BYTES = 4000
_HANDOUT_BYTES = 2500
_SHEET_BYTES = 5000
_PASSAGE_CHARACTERS = 600
_LOG_PAGE_BYTES = 50_000


class _Fighter(NamedTuple):
    """One row of a side, taken apart for its card."""

    name: Displayable
    turn: Displayable
    health: Displayable
    hp: Mapping[str, object]
    """`hp` and `most`, if the players know them."""
    facts: list[tuple[Displayable, Displayable]]
    statuses: Displayable


class _Handout(NamedTuple):
    """Something to read, which stays open by its id when the list is replaced."""

    id: str
    title: Displayable
    body: Displayable
    audience: Message | None = None


def live_parts(
    canvas: Canvas,
    view: SeatView,
    *,
    is_asked: bool,
    is_paused: bool,
) -> dict[str, str]:
    """Return each part's HTML by its id, and the stamp. Any prompts take the place of `ask`."""
    shown = view.players_view
    sides = [(side.headings[0], [_fighter(side, row) for row in side.rows]) for side in shown.sides]
    acting = [who.name for who in order.ready(view.known)] if view.state.running else []
    boxed = ("say",) if view.pc.rolls == "table" else ("say", "roll")  # The roll form takes faces.
    verbs = [verb for verb in view.verbs() if not verb.query and verb.name not in boxed]
    entries = _recent_entries(canvas, shown.log)
    log = canvas.draw("log", items=entries)
    if len(shown.log) > len(entries):
        log += canvas.draw("older", older=canvas.link(page="log") + f"#e{len(entries)}")
    return {
        "stamp": view.stamp,
        "top": canvas.draw("top", pc=view.pc, is_asked=is_asked),
        "paused": canvas.draw("paused") if is_paused else "",
        "ask": canvas.draw("waiting", calls=view.calls, acting=acting),
        # A fight pushes the log off a phone's screen.
        "latest": canvas.draw("log", items=entries[:1]) if view.state.running else "",
        "fight": canvas.draw(
            "fight", sides=sides, acting=acting, heading=shown.heading, scene=shown.scene
        ),
        "log": log,
        "verbs": canvas.draw("verbs", verbs=verbs),
        "handouts": _recent_handouts(canvas, view),
        "sheet": _fitted_sheet(canvas, view),
    }


def log_page(canvas: Canvas, entries: Sequence[KnownEntry]) -> tuple[Markup, int]:
    """Return as many entries in full as fit on a page, at least one, and how many that is."""
    drawn = (
        canvas.draw("entry", rows=entry_rows(entry), most=None, place=place)
        for place, entry in enumerate(entries)
    )
    items = [*islice(drawn, 1), *_first_within(drawn, _LOG_PAGE_BYTES)]
    return canvas.draw("log", items=items), len(items)


def handouts_page(canvas: Canvas, view: SeatView) -> Markup:
    """Return all that the player has been given, and everyone whom they have met."""
    items = [canvas.draw("handout", handout=handout) for handout in _handouts(view)]
    return canvas.draw("handouts", items=items, has_more=False)


def sheet_page(canvas: Canvas, view: SeatView) -> Markup:
    """Return the whole sheet."""
    items = [canvas.draw("panel", panel=panel) for panel in view.sheet()]
    return canvas.draw("sheet", items=items, has_more=False)


def _fighter(side: Panel, row: Row) -> _Fighter:
    name, turn, health, *others, statuses = row.cells
    hp = health.fields if isinstance(health, Message) else {}
    facts = [(title, cell) for title, cell in zip(side.headings[3:-1], others, strict=True)]
    return _Fighter(name, turn, health, hp, [fact for fact in facts if fact[1] != ""], statuses)


def _recent_entries(canvas: Canvas, log: Sequence[KnownEntry]) -> list[Markup]:
    drawn = (
        canvas.draw_again("entry", entry.entry.events, partial(_short_entry, entry))
        for entry in log[:LOG_ENTRIES]
    )
    short = (
        html if len(html.encode()) <= _ENTRY_BYTES else canvas.draw("long-entry") for html in drawn
    )
    return _first_within(short, _LOG_BYTES)


def _short_entry(entry: KnownEntry) -> dict[str, object]:
    return {"rows": entry_rows(entry), "most": _PASSAGE_CHARACTERS}


def _handouts(view: SeatView) -> list[_Handout]:
    """Return the handouts, newest first, and then the people, whose introductions are left out."""
    people = view.players_view.people
    names = [row.cells[0] for row in people]
    given = [one for one in view.handouts if not (one.kind == "npc" and one.title in names)]
    found = []
    for place, passage in enumerate(filter(None, map(passage_of, given))):
        number = len(given) - place
        found.append(_Handout(f"h{number}", passage.heading or "", passage.text, passage.audience))
    return found + [
        _Handout(f"p{place}", row.cells[0], row.cells[1]) for place, row in enumerate(people)
    ]


def _recent_handouts(canvas: Canvas, view: SeatView) -> Markup:
    handouts = _handouts(view)
    drawn = (canvas.draw("handout", handout=handout) for handout in handouts)
    items = _first_within(drawn, _HANDOUT_BYTES)
    has_more = len(items) < len(handouts)
    return canvas.draw("handouts", items=items, has_more=has_more)


def _fitted_sheet(canvas: Canvas, view: SeatView) -> Markup:
    """Return the sheet, without its last panels if it is too long."""
    panels = view.sheet()
    drawn = (canvas.draw_again("panel", panel, partial(dict, panel=panel)) for panel in panels)
    items = _first_within(drawn, _SHEET_BYTES)
    return canvas.draw("sheet", items=items, has_more=len(items) < len(panels))


def _first_within(items: Iterable[Markup], room: int) -> list[Markup]:
    """Return the first items, as many as fit in so many bytes."""
    kept = []
    for item in items:
        room -= len(item.encode())
        if room < 0:
            break
        kept.append(item)
    return kept
