"""All that the players' screen shows. It is made from a projection alone."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from aoe_tui.core.context import View, trial_context
from aoe_tui.core.events.base import Event
from aoe_tui.core.execute import execute, load_state
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Displayable, Message, Refusal, label, message
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.offer import Pending
from aoe_tui.core.model.state import Fight
from aoe_tui.core.rules.attacks.closing import awaited_defenders
from aoe_tui.core.rules.counterattack import mark_of
from aoe_tui.core.rules.fight import order
from aoe_tui.core.rules.statuses import status_labels
from aoe_tui.core.sheets.common_panels import out_of
from aoe_tui.core.sheets.panels import Panel, Row
from aoe_tui.core.verbs.session import session_summary
from aoe_tui.players.projection import KnownEntry, Projection

_MAX_ENTRIES = 300


@dataclass(frozen=True)
class PlayersView:
    """The players' screen as data."""

    heading: Message
    sides: Sequence[Panel]
    calls: Sequence[Message]
    """Who has to answer an open attack, and with which dice, or what is on offer."""
    sheets: Sequence[Event]
    log: Sequence[KnownEntry]
    """Newest first."""
    scene: str
    """The title of the open scene, if it has one."""
    member: str
    """The name of the character whose player is looking, unless the whole table is."""
    people: Sequence[Row]
    """The name of each NPC whom they have met, and what they know of them."""


def build_players_view(projection: Projection) -> PlayersView:
    """Return what a viewer sees now."""
    return _build(
        projection, _MAX_ENTRIES, projection.scene_title(), session_summary(projection.view)
    )


def build_seats_view(projection: Projection, max_entries: int, scene: str) -> PlayersView:
    """Return that for a seat, which keeps track of the scene and shows a sheet of its own."""
    return _build(projection, max_entries, scene, ())


def _build(
    projection: Projection, max_entries: int, scene: str, sheets: Sequence[Event]
) -> PlayersView:
    view = projection.view
    present = [who for who in view.state.roster if not who.away]
    if fight := view.state.running:
        heading = message("combat.prep")
        if fight.round:
            heading = message("watch.round", round=fight.round)
        sides = _sides(view, _in_turn_order(present, fight), fight)
    else:
        heading = message("screen.session", session=view.state.session)
        sides = _sides(view, [who for who in present if who.side == "party"], None)
    calls = [_call(view, who) for who in awaited_defenders(view) if who.side == "party"]
    if view.state.pending:
        calls = _offer_calls(view, view.state.pending)
    log = list(islice(projection.log(summaries=False), max_entries))
    member = projection.member
    return PlayersView(
        heading,
        sides,
        calls,
        sheets,
        log,
        scene=scene,
        member=member.name if member else "",
        people=[Row([who.name, who.about]) for who in view.state.roster if who.about],
    )


def _offer_calls(view: View, pending: Pending) -> list[Message]:
    """Name each of the party's offers, or else say only that the GM is deciding."""
    calls = []
    for offer in pending.offers:
        holder = view.state.characters[offer.holder]
        calls.append(message("watch.offer", who=holder, name=offer.name, when=offer.moment))
    return calls or [message("watch.deciding")]


def _call(view: View, defender: Character) -> Message:
    """Ask someone to answer the open attack. Their dice are found by trying the defence out."""
    assert view.state.attack
    strike = view.state.attack.strike
    by = view.state.characters[strike.by]
    call = message("watch.answers", who=defender, by=by, total=strike.roll.total)
    if defender.rolls == "seat":  # They have no dice to pick up.
        return call
    ctx = trial_context(view.game, load_state(view.game, view.state.saved()))
    ctx.hints = []
    with suppress(Refusal):
        execute(ctx, Command("defend", {"who": defender.name, "auto": True}), start_turns=False)
    for hint in ctx.hints:
        if hint.message.key == "hint.rolls":
            dice = hint.message.fields["dice"]
            return message(
                "watch.answers-with", who=defender, by=by, total=strike.roll.total, dice=dice
            )
    return call


def _in_turn_order(people: list[Character], fight: Fight) -> list[Character]:
    """Return the members of a fight, and after them any of the party who are not in it."""
    places = {turn: index for index, turn in enumerate(fight.order)}
    fighters = [who for who in people if who.id in fight.members]
    others = [who for who in people if who.side == "party" and who.id not in fight.members]
    return sorted(fighters, key=lambda who: places.get(who.id, 0)) + others


def _sides(view: View, people: list[Character], fight: Fight | None) -> list[Panel]:
    """Return the party's panel, and the foes' if there are any."""
    party = []
    foes = []
    for place, who in enumerate(people, 1):
        is_fighting = fight is not None and who.id in fight.members
        turn = _turn_cell(view, who, place, fight if is_fighting else None)
        if who.side == "party":
            columns = view.game.panels.columns(view, who)
            statuses = message("list.plain", items=status_labels(view, who))
            party.append(Row([who.name, turn, out_of(who.hp, who.max_hp), *columns, statuses]))
        else:
            foes.append(Row([who.name, turn, *_foe_cells(view, who)]))
    common = [message("combat.turn"), message("column.hp")]
    party_columns = [*common, *view.game.panels.headings("party"), message("combat.statuses")]
    sides = [Panel([message("group.party"), *party_columns], party)]
    if foes:
        marks = [message("combat.mark")] if view.state.rules.counterattack == "on" else []
        headings = [message("group.foes"), *common, *marks, message("combat.statuses")]
        sides.append(Panel(headings, foes))
    return sides


def _foe_cells(view: View, foe: Character) -> list[Displayable]:
    """Return how hurt a foe looks, whom they go for, and the statuses that the party gave them."""
    cells: list[Displayable] = [label("watch", foe_health(foe))]
    if view.state.rules.counterattack == "on":
        mark = mark_of(view, foe)
        cells.append(mark.name if mark else "")
    return [*cells, message("list.plain", items=status_labels(view, foe))]


def _turn_cell(view: View, who: Character, place: int, fight: Fight | None) -> Message:
    """Return their place in an individual order, and a word such as "now" or "down"."""
    number = f"{place} " if fight and fight.individual and fight.order else ""
    status = order.turn_status(view, who) if fight or not who.up else None
    return message("watch.turn", place=number, word=label("turn-word", status) if status else "")


def foe_health(who: Character) -> str:
    """Return how a foe looks: `unhurt`, `hurt` or `down`."""
    if not who.up:
        return "down"
    return "hurt" if who.hp < who.max_hp else "unhurt"
