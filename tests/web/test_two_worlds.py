"""Two served campaigns that differ by a secret give a seat the same bytes.

Only the clock and the server's random numbers are held still. Nothing is taken out of an answer.
"""

import asyncio
from contextlib import asynccontextmanager
from functools import partial
from itertools import count
from random import Random

import pytest
from aiohttp import web_response

from aoe_tui.games.registry import GAMES
from aoe_tui.players.seat import seat
from aoe_tui.players.seat.words import seat_grammar
from aoe_tui.session import history
from aoe_tui.session.table import Table
from aoe_tui.web.limits import Rate
from data.campaigns.home import Home
from tests.players.test_two_worlds import split
from tests.support.seats import SECRETS, fight_table, lines_that_probe
from tests.support.served import PATIENCE, Page, hosting
from tests.support.stories import story_table
from tests.support.tables import demo_table

PLENTY = Rate(10**9, 0)
NO_LIMITS = {"requests": PLENTY, "actions": PLENTY, "thinking_seconds": PLENTY, "odds_seconds": 60}
AS_SCRIPT = {"Accept": "application/json"}


class Recording:
    """A seat, with every byte that it has received."""

    def __init__(self, host, name):
        self.host = host
        self.player = host.invite(name)
        self.received = []

    async def request(self, method, query="", **options):
        client = self.player.client
        response = await client.request(
            method, self.player.path + query, allow_redirects=False, **options
        )
        body = await response.read()
        self.received.append((query, options, response.status, response.raw_headers, body))
        return Page(body.decode())

    async def look_everywhere(self, verbs=()):
        """Load every page, and each form with all of its boxes and its odds."""
        for query in ("?lang=en", "?lang=ja", "?page=log", "?page=handouts", "?page=sheet"):
            await self.request("GET", query)
        for verb in verbs:
            query = f"?page=form&verb={verb}"
            page = await self.request("GET", query)
            for form in page.forms:
                if "verb" in form:
                    await self.request("POST", query, data=form | {"fold": "more"})
                    await self.request(
                        "POST", query, data=form | {"show": "odds"}, headers=AS_SCRIPT
                    )

    async def type(self, line, **options):
        page = await self.request("GET")
        await self.request("POST", data=page.form_with("line") | {"line": line}, **options)

    @asynccontextmanager
    async def listening(self):
        """Keep a stream open, and at the end record all that it has carried."""
        await self.request("GET")
        response = await self.player.client.get(f"{self.player.path}?get=events")
        opening = [await response.content.readuntil(b"\n\n") for _ in range(2)]
        yield
        self.host.invite("Rin", new=True)
        async with asyncio.timeout(PATIENCE):
            self.received.append((response.raw_headers, opening, await response.read()))

    async def watch(self, lines):
        """Have the GM play lines, each of which the server has taken in before the next."""
        for line in lines:
            self.host.table.run(line)
            await self.player.client.get(self.player.path)


@pytest.fixture
def record(tmp_path, monkeypatch):
    """A function that serves a copy of a table, plays on it, and returns what a seat received."""
    monkeypatch.setattr(history, "now", lambda: "2000-01-01T20:00:00+00:00")
    monkeypatch.setattr(web_response, "rfc822_formatted_time", lambda: "Sat, 01 Jan 2000")
    monkeypatch.setattr(seat, "Table", partial(Table, seed=1))
    homes = count()

    async def run(table, play, name="Rin"):
        numbers = count()
        monkeypatch.setattr("secrets.token_urlsafe", lambda size: f"{next(numbers):022}")
        monkeypatch.setenv("AOE_TUI_HOME", str(tmp_path / str(next(homes))))
        async with hosting(Home(), (), table.game.name) as host:
            host.campaign.start(table.store.head, table.store.entries)
            await host.serve(**NO_LIMITS)
            recording = Recording(host, name)
            await play(recording)
            return recording.received

    return run


def assert_same(one, other):
    assert len(one) == len(other)
    for first, second in zip(one, other, strict=True):
        assert first == second


async def test_pages_forms_refusals_and_the_stream(record):
    secrets = [line for lines in SECRETS.values() for line in lines]
    open_lines = ["attack Mei Ogre total=90", "damage Rin 2", "status Ogre poison"]

    async def play(secrets, recording):
        async with recording.listening():
            await recording.watch([*secrets, *open_lines])
            await recording.look_everywhere(seat_grammar(GAMES["aoe"]))
            for number, line in enumerate(lines_that_probe()):
                logged = len(recording.host.lines)
                await recording.type(line, headers=AS_SCRIPT if number % 2 else {})
                if len(recording.host.lines) > logged:
                    await recording.watch(["undo"])
            await recording.watch(["say Mei Done"])

    tables = [fight_table("set Mei rolls=table") for _ in range(2)]
    plain = await record(tables[0], partial(play, ["show table"] * len(secrets)))
    assert_same(await record(tables[1], partial(play, secrets)), plain)
    assert b"Done" in plain[-1][2] and b"Blast" in plain[-1][2]
    assert {status for _, _, status, _, _ in plain[:-1]} == {200, 303, 422}


async def test_a_difference_that_players_may_know_does_show(record):
    async def play(recording):
        await recording.look_everywhere()

    assert await record(fight_table(), play) != await record(fight_table("damage Mei 1"), play)


async def test_the_gms_side_of_a_scenario_and_the_handouts_of_others(record):
    lines = ("scene next", "share Letter", "share Map", "scene next", "share Shirase")

    async def play(recording):
        async with recording.listening():
            await recording.watch(lines)
            await recording.look_everywhere(["check"])

    other = story_table(gm="Loud", other="Another way.", stranger="Spy", ahead="## Crypt", high=71)
    plain = await record(story_table(), play)
    assert_same(await record(other, play), plain)
    assert b"Do not give blood" in plain[-1][2]


@pytest.mark.parametrize("game", GAMES)
async def test_a_random_secret_in_each_games_demo(record, game):
    table = demo_table(game)
    table.run("initiative")
    worlds = split(table, Random(1))
    verbs = (table.game.main_verb, "check", "use")

    async def play(recording):
        await recording.look_everywhere(verbs)

    name = table.state.roster[0].name
    assert_same(await record(worlds.secret, play, name), await record(worlds.plain, play, name))
