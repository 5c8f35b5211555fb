"""Whatever a seat's page posts is done or refused, and the server never fails."""

import asyncio
from contextlib import AsyncExitStack
from functools import partial
from urllib.parse import urlencode

import pytest
from hypothesis import note
from hypothesis import strategies as st

from aoe_tui.core.catalogues import LANGUAGES
from aoe_tui.games.registry import GAMES
from aoe_tui.players.seat import seat as seat_module
from aoe_tui.players.seat.seat import Seat
from aoe_tui.session.table import Table
from aoe_tui.web.limits import Rate
from data.campaigns.home import Home
from tests.fuzz.outcomes import fuzz
from tests.fuzz.seat_lines import seat_lines, typed_values
from tests.fuzz.tables import ROLLS, cast_lines, situation_lines, situations
from tests.fuzz.texts import ODD, mostly, one_of, spoilt
from tests.support.served import hosting

UNLIMITED = dict.fromkeys(
    ["requests", "actions", "logged_bytes", "thinking_seconds"], Rate(10**9, 10**9)
)
REFUSED = (400, 409, 413, 422, 503)


@pytest.fixture
def wait():
    """A function that runs a coroutine. The server runs meanwhile, on the same loop."""
    with asyncio.Runner() as runner:
        yield runner.run


@pytest.fixture
def hosts(tmp_path, wait, monkeypatch):
    """A served campaign of each game."""
    monkeypatch.setattr(seat_module, "Table", partial(Table, seed=1))
    stack = AsyncExitStack()
    hosts = {}
    for game in GAMES:
        home = Home(tmp_path / game)
        hosts[game] = wait(stack.enter_async_context(hosting(home, cast_lines(game), game)))
        wait(hosts[game].serve(**UNLIMITED))
    yield hosts
    wait(stack.aclose())


def set_up(table, situation, rolls):
    """Undo all that came after the cast was made, and bring it into a situation."""
    game = table.game.name
    with table.transaction():
        while table.store.head.undo > len(cast_lines(game)):
            table.run("undo")
        for line in situation_lines(game, situation, rolls):
            table.run(line)


def encoded(fields):
    """Return fields as a query or a body. A lone surrogate makes bytes that are not UTF-8."""
    return urlencode(fields, errors="surrogatepass")


async def status_of(player, address, fields, headers):
    """Post some fields, follow any redirection, and return the status of the answer."""
    response = await player.client.post(
        player.path + address, data=encoded(fields), headers=headers
    )
    await response.read()
    return response.status


@st.composite
def given_values(draw, verb):
    """Draw the values that a form's address, or its button for advice, carries."""
    arguments = draw(st.lists(one_of(*verb.arguments), max_size=2))
    return {f"given.{argument.key}": draw(typed_values(argument)) for argument in arguments}


@st.composite
def edits(draw, verb, form):
    """Draw what a player changes on a form, and the button that they press."""
    fields = {}
    for argument in draw(st.lists(one_of(*verb.arguments), max_size=3)):
        name = f"box.{argument.key}"
        parts = [part for part in form if part.startswith(f"{name}.")]
        if parts:
            fields[draw(one_of(*parts))] = draw(spoilt(one_of("yes", "no", "3", "")))
        else:
            fields[name] = draw(spoilt(typed_values(argument), one_in=6))
    buttons = st.one_of(
        one_of({"show": "boxes"}, {"show": "odds"}, {"fold": "more"}),
        given_values(verb).map(lambda values: {"advice": encoded(values)}),
        st.dictionaries(one_of("verb", "stamp", "nonce", "advice", "fold"), ODD, max_size=1),
    )
    return fields | draw(mostly(st.just({}), buttons, one_in=3))


def test_a_post_is_done_or_refused(hosts, wait, caplog):
    def check(draw):
        caplog.clear()
        game = draw(one_of(*GAMES))
        table, rin = hosts[game].table, hosts[game].invite("Rin")
        set_up(table, draw(one_of(*situations(game))), draw(one_of(*ROLLS)))
        view = Seat(table.store, table.who("Rin").id).look(1)
        query = {"lang": draw(one_of(*LANGUAGES))}
        verb = draw(mostly(one_of(*view.verbs()), st.none()))
        if verb:
            given = draw(mostly(st.just({}), given_values(verb)))
            query |= {"page": "form", "verb": verb.name, **given}
        address = f"?{encoded(query)}"
        page = wait(rin.get(address))
        assert page.status == 200, caplog.text
        if verb and 'id="verb-form"' in page.html:
            form = page.form_with("verb")
            form |= draw(edits(verb, form))
        else:
            form = page.form_with("line") | {"line": draw(seat_lines(view))}

        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        headers["Accept"] = draw(one_of("text/html", "application/json"))
        note(f"{address} {form!r}")
        count = table.store.head.count
        status = wait(status_of(rin, address, form, headers))
        assert not caplog.text
        table.catch_up()
        if status != 200:
            assert status in REFUSED
            assert table.store.head.count == count
        return status == 200

    fuzz(check, rounds=2, accepting=0.1)
