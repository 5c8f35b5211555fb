"""Pasted text: it is never keys, and none of its lines is lost."""

import pytest
from textual import events

from aoe_tui.games.registry import GAMES
from data.campaigns.demo import create_demo
from screens.paste import PASTE_END, PASTE_START, PasteParser
from tests.screens.test_terminal import last_lines, play, until_saved


@pytest.fixture
def parse(monkeypatch):
    """A function that feeds pieces of input to a parser, and lists the keys and the pastes."""
    monkeypatch.setattr("screens.paste._QUIET_SECONDS", 0)

    def parse(*pieces):
        parser = PasteParser()
        found = [event for piece in pieces for event in parser.feed(piece)]
        found += parser.tick()
        return [(event.text,) if isinstance(event, events.Paste) else event.key for event in found]

    return parse


@pytest.mark.parametrize(
    ("pasted", "text"),
    [
        ("\x1b[31mred\x1b[0m zzz" + "z" * 40, "red zzz" + "z" * 40),
        ("\x1b]0;title\x07a\x1b]8;;link\x1b\\b", "ab"),
        ("a\x1b\x1bzzz\x1a\x11\x00\x1b", "azzz"),
        (f"a{PASTE_END}zzz", "azzz"),
        (f"a{PASTE_START}b", "ab"),
        ("a\tb\r\nc\rd\n", "a\tb\nc\nd\n"),
    ],
)
def test_a_paste_is_text_wherever_the_link_cuts_it(parse, pasted, text):
    sent = f"n{PASTE_START}{pasted}{PASTE_END}\r"
    for cut in range(1, len(sent)):
        assert parse(sent[:cut], sent[cut:]) == ["n", (text,), "enter"]


def test_keys_between_two_pastes_in_one_burst_stay_in_order(parse):
    sent = f"{PASTE_START}a{PASTE_END}\t{PASTE_START}b{PASTE_END}\x1b[A"
    assert parse(sent) == [("a",), "tab", ("b",), "up"]


def test_a_stalled_paste_waits_for_its_end_but_not_ctrl_q(parse):
    assert parse(f"{PASTE_START}zzz") == []
    assert parse(f"{PASTE_START}zzz", "\x11") == [("zzz",), "ctrl+q"]


def test_escape_sequences_in_a_paste_press_no_key_on_a_real_terminal(home):
    demo = create_demo(home, GAMES["aoe"])
    paste = f"{PASTE_START}\x1b[31mzzz\x1b[0m\x1b\x1b\rred{PASTE_END}"
    with play(demo) as terminal:
        terminal.send(paste)
        terminal.until("Nothing here takes pasted text")
        terminal.send(f"n{paste}\r")
        until_saved(terminal, "note zzz")
    assert last_lines(home, demo, 2) == ["fight", "note zzz␤red"]


async def paste(gm, text):
    gm.app.post_message(events.Paste(text))
    await gm.press()


@pytest.mark.parametrize("keys", ["n", ":note ", ":secret note ", ":note x\n:amend {next} note "])
async def test_a_note_keeps_every_pasted_line(open_app, keys):
    async with open_app(demo="aoe") as gm:
        await gm.type(keys.format(next=gm.table.store.head.count + 1))
        await paste(gm, "The door\n\n  is open\n")
        await gm.press("enter")
        assert gm.show("notes")["notes"][-1] == "The door\n\n  is open"


async def test_the_roster_lists_a_long_note_on_one_row_and_shows_it_whole(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do("note one␤two")
        await gm.type("1")
        assert gm.row("one␤two")
        await gm.press("end")
        while not gm.row("one␤two").startswith(">"):
            await gm.press("up")
        beside_the_list = [line[26:].strip() for line in gm.sees.splitlines()]
        assert beside_the_list[2:4] == ["one", "two"]


async def test_the_log_scrolls_through_a_note_that_is_taller_than_the_screen(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.type("4n")
        await paste(gm, "\n".join(f"line {number}." for number in range(1, 26)))
        await gm.press("enter")
        assert "line 25." in gm.sees
        assert "Note: line 1." in gm.sees  # The headline stays at the top.
        assert "  line 2." not in gm.sees
        await gm.press(*["up"] * 5)
        assert "  line 2." in gm.sees
        await gm.press("up")
        assert "A fight opens" in gm.sees


async def test_any_other_box_takes_the_lines_with_spaces_between(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.type("r")
        await paste(gm, "2d6\nfor the door\n")
        assert "roll 2d6 for the door" in gm.line


async def test_the_prompt_shows_pasted_lines_and_runs_them_as_one_action(open_app):
    async with open_app(demo="aoe") as gm:
        store = gm.table.store
        before = store.head
        await gm.type(":add ")
        await paste(gm, "Imp kind=enemy hp=9\n# a comment\n\ndamage Imp 2\nnote done\n")
        for shown in ("add Imp kind=enemy hp=9", "damage Imp 2", "note done", "one action"):
            assert shown in gm.sees
        assert store.head == before
        await gm.press("enter")
        assert gm.show("Imp")["hp"] == 7
        assert gm.table.store.head.count == before.count + 1
        await gm.type("z")
        assert gm.table.store.head.state == before.state


async def test_a_refused_line_is_named_and_can_be_mended_or_left(open_app):
    async with open_app(demo="aoe") as gm:
        before = gm.table.store.head
        await gm.type(":")
        await paste(gm, "note a\ndamage Nobody 2")
        await gm.press("enter")
        assert "Line 2: No one is called Nobody" in gm.sees
        assert "note a" in gm.sees
        await gm.press("escape")
        assert gm.table.store.head == before
        assert "[2 Combat]" in gm.sees


async def test_one_pasted_line_is_only_typed(open_app):
    async with open_app(demo="aoe") as gm:
        before = gm.table.store.head
        await gm.type(":")
        await paste(gm, "\nnote a\n")
        assert ": note a" in gm.sees
        assert gm.table.store.head == before


def test_pasted_lines_and_enter_in_one_burst_on_a_real_terminal(home):
    demo = create_demo(home, GAMES["aoe"])
    with play(demo) as terminal:
        terminal.send(f":{PASTE_START}damage Rin 1\rheal Rin 1\r{PASTE_END}\rnend\r")
        until_saved(terminal, "note end")
    assert last_lines(home, demo, 2) == ["damage Rin 1\nheal Rin 1", "note end"]
