"""A seat's line gives a result or a refusal, whatever is going on at the table."""

import json
from functools import partial

from hypothesis import note

from aoe_tui.core.catalogues import LANGUAGES
from aoe_tui.core.messages import Refusal
from aoe_tui.games.registry import GAMES
from aoe_tui.players.seat import seat as seat_module
from aoe_tui.players.seat.seat import Seat
from aoe_tui.session.table import Table
from tests.fuzz.outcomes import fuzz, outcome
from tests.fuzz.seat_lines import seat_lines
from tests.fuzz.tables import ROLLS, situations, table_in
from tests.fuzz.texts import one_of


def test_a_seats_line_gives_a_result_or_a_refusal(monkeypatch):
    monkeypatch.setattr(seat_module, "Table", partial(Table, seed=1))

    def check(draw):
        game = draw(one_of(*GAMES))
        table = table_in(game, draw(one_of(*situations(game))), draw(one_of(*ROLLS)))
        seat = Seat(table.store, table.who("Rin").id, draw(one_of(*LANGUAGES)))
        view = seat.look(1)
        line = draw(seat_lines(view))
        note(f"Rin: {line!r}")
        head = table.store.head
        reply = outcome(table, partial(seat.run, line))
        if isinstance(reply, Refusal):
            return False
        json.dumps(reply.result, ensure_ascii=False, allow_nan=False).encode()
        if view.is_query(line):
            assert table.store.head is head
        else:
            seat.look().prompts()
        return True

    fuzz(check, rounds=8, accepting=0.15)
