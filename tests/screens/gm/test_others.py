"""The GM's app while players and scripts act.

A key meets an action in one of three ways: before the app has read it, once it is drawn but too
soon to have been seen, or after the GM has looked.
"""

import math
from contextlib import asynccontextmanager

import pytest
from textual import events

from aoe_tui.games.registry import GAMES
from aoe_tui.session.table import Table
from screens.app import GameMasterApp
from screens.footer import NewsLine
from screens.type_ahead import CURSOR_QUERY, GLANCE_SECONDS
from tests.support.scenario_screen import RED_TIDE, campaign_with
from tests.support.tables import PROGRAM, program
from tests.support.terminal import Terminal

FIGHT = (
    "add Rin orders=ESP,AI,DI hp=50 attack=2 hit=90 initiative=90",
    "add Mei orders=ESP,AI,DI hp=50 attack=2 hit=90 initiative=90",
    "add Ogre kind=enemy hp=900 attack=5 hit=50 evade=1 initiative=1",
    "fight",
    "initiative",
)
CAME_FIRST = "as another action came first"


class Players:
    """Act beside the app, which reads their actions only when a test says so."""

    def __init__(self, gm, table):
        self.gm = gm
        self.table = table
        self.gms_table = gm.table

    def act(self, who, line):
        self.table.catch_up()
        self.table.do(self.table.read(line), by=who)

    async def show(self, *, seen):
        follow_others(self.gm.app)
        for arrival in self.gms_table.arrivals:
            arrival.seen_at = 0 if seen else math.inf
        self.gm.app.type_ahead.blind_until = 0
        await self.gm.pilot.pause()

    @property
    def last_line(self):
        self.table.catch_up()
        return self.table.store.entry(self.table.store.head.count).line


follow_others = GameMasterApp._follow_others


@pytest.fixture
def by_hand(monkeypatch):
    monkeypatch.setattr(GameMasterApp, "_follow_others", lambda app: None)


@pytest.fixture
def in_a_fight(home, open_app, by_hand):
    @asynccontextmanager
    async def in_a_fight(*lines):
        home.create("Saga", GAMES["aoe"])
        with home.open_shared("Saga") as campaign:
            table = Table(campaign, seed=1)
            with table.transaction():
                for line in (*FIGHT, *lines):
                    table.run(line)
            async with open_app("Saga") as gm:
                yield gm, Players(gm, table)

    return in_a_fight


async def test_z_undoes_only_what_the_gm_saw_named(in_a_fight):
    async with in_a_fight("damage Ogre 1") as (gm, players):
        players.act("Rin", "guard Rin")
        await gm.press("z")
        assert f"Nothing was undone, {CAME_FIRST} (Rin: guard Rin)" in gm.reads
        await players.show(seen=False)
        await gm.press("z")
        assert players.last_line == "guard Rin"
        await players.show(seen=True)
        assert "z undoes 7, by Rin: guard Rin" in gm.sees
        players.act("Mei", "say Mei Wait")
        await gm.press("z")
        assert gm.table.store.entry(9).target == 7
        await players.show(seen=False)
        assert "Mei: say Mei Wait  z undoes 6" in gm.sees
        players.act("", "undo")
        await gm.press("Z")
        assert f"Nothing was redone, {CAME_FIRST} (Script: undo)" in gm.reads


async def test_a_key_is_never_given_to_the_next_fighter(in_a_fight):
    async with in_a_fight() as (gm, players):
        players.act("Rin", "guard Rin")
        await players.show(seen=False)
        assert gm.app.screen.selected_character.name == "Mei"
        await gm.press("g")
        assert CAME_FIRST in gm.reads
        await gm.press("enter", "enter")
        assert players.last_line == "guard Rin"
        await players.show(seen=True)
        await gm.press("g")
        assert players.last_line == "guard Mei"


async def test_a_key_that_the_action_does_not_bear_on_is_carried_out(in_a_fight):
    async with in_a_fight() as (gm, players):
        players.act("Rin", "guard Rin")
        await players.show(seen=False)
        await gm.type("d3\n")
        assert players.last_line == "damage Rin 3"
        await players.show(seen=True)
        await gm.type(":damage Ogre 4")
        players.act("Mei", "guard Mei")
        await gm.press("enter")
        assert players.last_line == "damage Ogre 4"


async def test_a_form_keeps_what_was_typed_and_its_actor(in_a_fight):
    async with in_a_fight() as (gm, players):
        await gm.press("enter")
        await gm.fill(why="brav")
        players.act("Mei", "guard Mei")
        await players.show(seen=True)
        await gm.type("ely")
        assert "Mei: guard Mei" in gm.sees
        players.act("Rin", "guard Rin")
        await players.show(seen=True)
        await gm.press("enter")
        assert gm.line == "attack Rin Ogre why=bravely"
        assert f"{CAME_FIRST} (Rin: guard Rin)" in gm.reads
        assert players.last_line == "guard Rin"


async def test_an_answer_from_a_seat_is_not_given_again_for_the_next_defender(in_a_fight):
    lines = ("set party rolls=table", "pass Rin", "pass Mei", "attack Ogre Rin,Mei declare force")
    async with in_a_fight(*lines) as (gm, players):
        await gm.fill(total=81)
        players.act("Rin", "defend Rin total=5")
        await gm.press("enter")
        assert (gm.line, CAME_FIRST in gm.reads) == ("defend Rin total=81", True)
        await players.show(seen=True)
        await gm.press("escape", "enter")
        assert gm.line == "defend Mei"
        players.act("Mei", "defend Mei total=5")
        await players.show(seen=True)
        assert gm.app.screen.form.model is None


async def test_an_offer_that_a_seat_answers_leaves_the_screen(in_a_fight):
    async with in_a_fight("skill Rin Mend when=damaged heal=1", "damage Rin 5") as (gm, players):
        assert gm.app.screen.offer_panel.offers
        players.act("Rin", "react Rin Mend")
        players.act("", "damage Rin 5")
        await gm.answer("escape")
        assert (CAME_FIRST in gm.reads, players.last_line) == (True, "damage Rin 5")
        players.act("Rin", "decline")
        await players.show(seen=False)
        assert not gm.app.screen.offer_panel.offers
        await gm.press("enter")
        assert gm.app.screen.form.model is None


async def test_the_log_keeps_still_while_the_gm_reads_further_up(in_a_fight):
    async with in_a_fight() as (gm, players):
        await gm.press("4", "up")
        players.act("Rin", "say Rin Hello")
        await players.show(seen=True)
        assert gm.app.screen.entries.selected.entry.number == 4
        assert "Rin: say Rin Hello" in gm.sees
        await gm.press("down")
        assert "(by Rin)" in gm.sees


async def test_a_forms_odds_follow_what_others_change(in_a_fight):
    async with in_a_fight() as (gm, players):
        await gm.press("enter")
        await gm.wait()
        assert "100% to hit" in gm.sees
        players.act("", "set Ogre evade=900")
        await players.show(seen=True)
        await gm.wait()
        assert " 0% to hit" in gm.sees


async def test_a_dialog_names_the_last_action_of_others(in_a_fight):
    async with in_a_fight() as (gm, players):
        for keys in ("?", "1E", "I", "5R"):
            await gm.type(keys)
            assert not gm.app.screen.query_one(NewsLine).size.height
            players.act("Rin", "say Rin Look")
            players.act("Mei", f"say Mei [b]{keys}")
            await players.show(seen=False)
            assert f" Mei: say Mei [b]{keys}" in gm.sees.splitlines()[-3:]
            await gm.press("escape")
            await players.show(seen=True)


async def test_a_key_chosen_in_help_is_not_given_to_the_next_fighter(in_a_fight):
    async with in_a_fight() as (gm, players):
        await gm.type("?guard")
        players.act("Rin", "guard Rin")
        await players.show(seen=True)
        await gm.press("enter")
        assert (CAME_FIRST in gm.reads, players.last_line) == (True, "guard Rin")


async def test_the_first_key_after_a_dialog_has_the_cursor_that_the_gm_saw(in_a_fight):
    async with in_a_fight() as (gm, players):
        await gm.press("?")
        players.act("Rin", "guard Rin")
        players.gms_table.catch_up()  # As the seats' dialog does.
        await gm.press("escape")
        await players.show(seen=False)
        await gm.press("g")
        assert (CAME_FIRST in gm.reads, players.last_line) == (True, "guard Rin")


async def test_an_overtaken_dialog_keeps_its_text_until_the_gm_has_read_why(in_a_fight):
    async with in_a_fight() as (gm, players):
        await gm.type(":")
        gm.app.post_message(events.Paste("guard Rin force\nnote Steady"))
        await gm.press()
        players.act("Rin", "guard Rin")
        await gm.press("enter", "enter")
        assert f"{CAME_FIRST} (Rin: guard Rin)" in gm.reads
        assert "note Steady" in gm.sees
        assert players.last_line == "guard Rin"
        follow_others(gm.app)
        (arrival,) = players.gms_table.arrivals
        arrival.seen_at -= GLANCE_SECONDS
        await gm.press("enter")
        assert players.last_line == "guard Rin force\nnote Steady"


async def test_a_sheets_text_keeps_the_damage_that_was_dealt_meanwhile(in_a_fight):
    async with in_a_fight() as (gm, players):
        await gm.press("1", "E", "pagedown", "end", "enter", *"status Rin blind")
        players.act("", "damage Rin 5")
        await gm.press("ctrl+s")
        assert (gm.show("Rin")["hp"], gm.show("Rin")["statuses"]) == (45, ["blind"])


async def test_enter_gives_no_handout_that_the_cursor_has_reached_unseen(home, open_app, by_hand):
    name = campaign_with(home, RED_TIDE, "scene next")
    with home.open_shared(name) as campaign:
        async with open_app(name) as gm:
            players = Players(gm, Table(campaign))
            title = gm.app.screen.panes.selected.title
            players.act("", f'share "{title}"')
            shared = players.last_line
            await players.show(seen=False)
            assert gm.app.screen.panes.selected.title != title
            await gm.press("enter")
            assert (CAME_FIRST in gm.reads, players.last_line) == (True, shared)


def test_the_real_app_shows_a_scripts_action_and_then_sends_nothing(home):
    home.create("Saga", GAMES["aoe"])
    with Terminal(PROGRAM, "play", "Saga") as gm:
        gm.until(lambda: CURSOR_QUERY.encode() in gm.output)
        gm.send("\x1b[5;5R")
        assert program("run", "--campaign", "Saga", "-c", "add Imp kind=enemy hp=7").returncode == 0
        gm.until("z undoes 1: add Imp")
        gm.until(lambda: gm.output.count(CURSOR_QUERY.encode()) == 2)
        gm.settle()
        assert gm.read(0.2) == b""
        gm.send("z")  # The terminal has not said that it shows the action.
        gm.until("Nothing was undone")
        gm.send("\x1b[5;5R")
        gm.settle(0.4)
        gm.send("z")
        gm.until(lambda: home.read("Saga").head.undo == 0)


async def test_a_players_words_show_under_the_notice_of_the_gms_own_key(in_a_fight):
    async with in_a_fight() as (gm, players):
        await gm.pilot.press("1", ":", *"heal Rin 1", "enter")
        players.act("Mei", "say Mei The fog is thick tonight")
        await players.show(seen=True)
        assert "50/50 HP" in gm.reads and "The fog is thick tonight" in gm.reads


async def test_an_attack_on_a_seat_opens_no_form_that_enter_would_send(in_a_fight):
    async with in_a_fight("set party rolls=seat", "pass") as (gm, players):
        await gm.pilot.press("a", "enter")
        assert "from their seat, or press a" in gm.reads
        assert gm.app.screen.form.model is None
        await gm.pilot.press("a", "enter")
        assert players.last_line.startswith("defend")
