"""`run --as`, which plays lines from one PC's seat. A player may be reading all that it prints."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack

from aoe_tui.cli.shared import LANGUAGE, as_refusal, home
from aoe_tui.core.messages import Refusal
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator
from aoe_tui.players.members import NotInParty, viewer_called
from aoe_tui.players.seat.seat import Seat
from aoe_tui.session.history import Store
from aoe_tui.session.script import Played, play_lines
from aoe_tui.session.table import Reply


def play_at_seat(
    campaign_name: str,
    member: str,
    lines: Iterable[bytes],
    print_answer: Callable[[Translator, Played], None],
    *,
    keep_going: bool,
) -> int:
    """Play and print each line, and return the exit status."""
    with ExitStack() as stack:
        try:
            campaign = stack.enter_context(home().open_shared(campaign_name))
        except Refusal:  # It may name a path, or another campaign.
            raise Refusal("watch.unavailable", name=campaign_name) from None
        viewer_called(campaign, member)
        translator = Translator(GAMES[campaign.head.game], LANGUAGE)
        status = 0
        for played in play_lines(
            lambda line: _run_as(campaign, member, line), lines, keep_going=keep_going
        ):
            print_answer(translator, played)
            if played.refused:
                status = 1
    return status


def _run_as(store: Store, member: str, line: str) -> Reply:
    """Play a line. The PC is found anew each time, since an undo can pass their id on."""
    try:
        return _seat_of(store, member).run(line)
    except Refusal:
        raise
    except Exception as bug:
        as_refusal(bug)  # It writes a report for the GM, whose path the player is not given.
        raise Refusal("seat.ask-the-gm") from None


def _seat_of(store: Store, member: str) -> Seat:
    try:
        store.catch_up()
        pc_id = viewer_called(store, member).pc
    except NotInParty:
        raise
    except Refusal:
        raise Refusal("seat.unavailable") from None
    assert pc_id is not None
    return Seat(store, pc_id, LANGUAGE)
