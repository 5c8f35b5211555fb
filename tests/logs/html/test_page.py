"""The log as an HTML page."""

import re
import subprocess
import sys
from contextlib import suppress
from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aoe_tui.core.messages import Refusal
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator
from aoe_tui.logs.html.chart import Chart
from aoe_tui.logs.html.outline import blocks
from aoe_tui.logs.html.page import as_html
from aoe_tui.logs.html.spans import Painter
from aoe_tui.logs.sessions import session_logs
from tests.support.tables import PROGRAM, demo_table, random_line, table_with

FIGHT = (
    "add Rin orders=ESP,AI,DI hp=20",
    "add Ogre kind=boss hp=64 attack=5 hit=20 evade=8 initiative=1",
    "scene title=Cellar",
    "fight",
    "initiative totals=Rin:30",
    "attack Rin total=9 damage=16",
    "attack Ogre def-total=3",
    "heal Rin 2",
)

every_game = pytest.mark.parametrize("game", GAMES)
randoms = st.randoms(use_true_random=True)


class Reader(HTMLParser):
    """Makes a tree of a page, and insists that its tags are balanced."""

    def __init__(self):
        super().__init__()
        self.tree = TreeBuilder()
        self.open_tags = []

    def handle_starttag(self, tag, attrs):
        self.tree.start(tag, dict(attrs))
        self.open_tags.append(tag)
        if tag in ("meta", "br"):
            self.handle_endtag(tag)

    def handle_endtag(self, tag):
        assert self.open_tags.pop() == tag
        self.tree.end(tag)

    def handle_data(self, data):
        self.tree.data(data)


def source(table, language="en", *, players=False, name="Saga"):
    """Return the HTML of a table's whole log."""
    sessions = session_logs(table, "all", players=players)
    return "".join(as_html(Translator(table.game, language), name, sessions))


def page(table, language="en", **options):
    """Return the root element of a table's whole log."""
    reader = Reader()
    reader.feed(source(table, language, **options))
    assert reader.open_tags == []
    return reader.tree.close()


def texts(root, path):
    """Return the text of each element that a path finds."""
    return ["".join(element.itertext()).strip() for element in root.iterfind(f".//{path}")]


def charted(table, *, players=False):
    """Return, for each chart, each fighter's HP in turn."""
    sessions = session_logs(table, "all", players=players)
    entries = [logged for session in sessions for logged in session.entries]
    return [hp_by_name(block) for block in blocks(entries) if isinstance(block, Chart)]


def hp_by_name(chart):
    traces = chart.traces.values()
    return {trace.who.name: [level.hp for level in trace.levels] for trace in traces}


def play(table, random, **options):
    with suppress(Refusal):
        table.run(random_line(table, random, **options))


def test_scenes_fights_and_rounds_are_headings_where_they_begin():
    section = page(table_with(*FIGHT, "end", "scene")).find(".//section")
    headings = ("h3", "h4", "h5")
    outline = [child.text if child.tag in headings else child.tag for child in section[3:]]
    assert outline == [
        *("Cellar", "div"),
        *("Fight 1", "div", "div"),
        *("Round 1", "div", "div"),
        *("Round 2", "div", "div", "figure"),
        *("A new scene", "div"),
        *("How they stand", "div"),
    ]


def test_a_roll_shows_its_sum_with_the_total_set_off():
    root = page(table_with("roll 2d6+3 dice=1,2"))
    assert texts(root, "div/p") == ["Roll: 2D6[1*,2*]+3 = 6."]
    assert texts(root, "span[@class='sum']") == ["6"]


def test_each_character_keeps_a_colour_of_their_own_even_if_renamed():
    table = table_with("add Imp kind=enemy count=20", "set Imp1 name=Rex")
    colours = {(element.text, element.get("style")) for element in page(table).iterfind(".//b")}
    assert len(colours) == 21
    assert len({colour for _, colour in colours}) == 20
    assert dict(colours)["Rex"] == dict(colours)["Imp1"]


def test_the_chart_draws_each_fighters_hp_as_a_share_of_their_maximum():
    root = page(table_with(*FIGHT, "end"))
    assert [element.get("d") for element in root.iterfind(".//path[@class='line']")] == [
        "M0 0H50V25H75V15H100",
        "M0 0H37.5V25H100",
    ]
    assert texts(root, "td[@class='hp']") == ["17/20", "48/64"]
    assert [(element.text, element.get("x")) for element in root.iter("text")] == [
        ("1", "25%"),
        ("2", "62.5%"),
    ]
    assert texts(root, "svg/title")[0] == "Rin: from 20 to 17 of 20 HP, and 15 at the lowest."


def test_the_chart_follows_newcomers_and_edits_and_leaves_out_what_was_undone():
    table = table_with(*FIGHT, "add Imp kind=enemy hp=7", "set Rin hp=4", "damage Imp 1", "undo")
    assert charted(table) == [{"Rin": [20, 15, 17, 4], "Ogre": [64, 48], "Imp": [7]}]


def test_each_fight_has_its_own_chart_unless_it_never_began():
    table = table_with(*FIGHT, "end", "damage Rin 7", "fight", "end", "fight", "damage Ogre 8")
    assert charted(table) == [
        {"Rin": [20, 15, 17], "Ogre": [64, 48]},
        {"Rin": [10], "Ogre": [48, 40]},
    ]


def test_a_long_fight_has_only_some_of_its_rounds_marked():
    table = table_with(*FIGHT, *["pass"] * 60)
    assert texts(page(table), "text") == [str(number) for number in range(1, 33, 4)]


@every_game
@given(randoms)
def test_the_chart_of_a_running_fight_ends_at_everyones_hp(game, random):
    table = demo_table(game, random.random())
    for _ in range(60):
        play(table, random, but=())
        found = blocks(session_logs(table, table.state.session)[0].entries)
        if table.state.running and isinstance(found[-1], Chart):
            for who in table.state.present():
                assert found[-1].traces[who.id].levels[-1][1:] == (who.hp, who.max_hp)
    assert page(table).tag == page(table, players=True).tag == "html"


def test_the_gms_copy_marks_what_is_undone_amended_and_secret():
    table = table_with(*FIGHT[:2])
    for line in (
        "scene title=Attic",
        "undo",
        "note teh",
        "amend 5 note the",
        "secret scene title=Vault",
    ):
        table.run(line)
    root = page(table)
    assert texts(root, "p[mark]") == [
        "(undone) Scene: Attic.",
        "(amended) Note: the",
        "(secret) With Rin.",
    ]
    assert texts(root, "h3[@class='scene']") == ["(secret) Vault"]
    assert texts(page(table, players=True), "div/p") == ["Note: the"]


def test_the_players_chart_has_only_the_party_and_no_secret():
    table = table_with(*FIGHT, "secret damage Rin 6", "add Imp kind=enemy hp=7", "set Ogre hp=33")
    assert charted(table, players=True) == [{"Rin": [20, 15, 17]}]
    text = " ".join(texts(page(table, players=True), "span[@class='told']"))
    assert re.findall(r"\d+/\d+", text) == ["15/20", "17/20"]


def test_the_players_page_is_the_same_whatever_is_kept_from_them():
    plain = table_with(*FIGHT)
    rigged = table_with(
        "add Spy kind=npc hidden",
        *(line.replace("hp=64", "hp=90") for line in FIGHT[:6]),
        "secret note The ogre is a prince.",
        "set Ogre hp=50",
        "damage Rin 3",
        "undo",
        *FIGHT[6:],
    )
    timeless = [
        re.sub("<time.*?</time>", "", source(table, players=True)) for table in (plain, rigged)
    ]
    assert timeless[0] == timeless[1]


def test_a_fight_that_ended_in_secret_does_not_run_into_the_next():
    table = table_with(*FIGHT, "secret end", "fight", "damage Rin 1")
    assert charted(table, players=True) == [{"Rin": [20, 15, 17]}, {"Rin": [17, 16]}]


def test_a_closed_session_shows_the_sheets_of_its_end():
    root = page(table_with(*FIGHT, "session next force"))
    first, second = root.iterfind(".//section")
    assert texts(first, "article/h4") == ["Rin (up)"]
    assert "HP17/20" in texts(first, "article/p")
    assert "HP20/20" in texts(second, "article/p")
    links = [link.get("href") for link in root.iter("a")]
    assert links == [f"#{section.get('id')}" for section in (first, second)]


def test_names_notes_and_titles_are_only_ever_text():
    odd = "<i>&amp;{{7*7}}'"
    table = table_with(
        *(line.replace("Rin", odd).replace("Cellar", odd) for line in FIGHT),
        f"item {odd} {odd}",
        "note </p><script>alert(1)</script>",
    )
    root = page(table, name=odd)
    assert [element for element in root.iter() if element.tag in ("i", "script")] == []
    for path in ("h1", "h3", "th/b", "article/p/span"):
        assert odd in texts(root, path), path
    assert "Note: </p><script>alert(1)</script>" in texts(root, "div/p")


@pytest.mark.parametrize(("language", "heading"), [("en", "Round 1"), ("ja", "ラウンド1")])
def test_the_page_says_its_language_and_needs_nothing_else(language, heading):
    table = table_with(*FIGHT)
    root = page(table, language)
    assert root.get("lang") == language
    assert texts(root, "h5")[0] == heading
    outside_reference = r"<script|<link|src=|href=|url\(|@import|https?:"
    assert re.findall(outside_reference, source(table, language)) == []


def test_an_empty_log_says_so():
    assert texts(page(table_with()), "section/p") == ["Nothing to tell."]


@every_game
@pytest.mark.parametrize("language", ["en", "ja"])
@given(randoms)
def test_the_page_words_an_event_as_the_log_does(game, language, random):
    table = demo_table(game, random.random())
    for _ in range(25):
        play(table, random, but=())
    translator = Translator(table.game, language)
    for session in session_logs(table, "all"):
        events = [event for logged in session.entries for event in logged.entry.events]
        for event in [*session.summary, *events]:
            spans = Painter(translator).spans(event)
            assert "".join(span.text for span in spans) == translator(event)


def test_the_command_writes_the_page(home, tmp_path):
    script = "\n".join(FIGHT)
    written = tmp_path / "log.html"
    for arguments in (["new", "Saga"], ["run", "--campaign", "Saga"]):
        subprocess.run(
            [PROGRAM, *arguments], input=script, text=True, capture_output=True, check=True
        )
    subprocess.run(
        [PROGRAM, "log", "Saga", "--format", "html", "--players", "-o", written], check=True
    )
    text = written.read_text(encoding="utf-8")
    assert text.startswith("<!DOCTYPE html>")
    assert "17/20" in text
    assert "/64" not in text


def test_jinja_is_not_loaded_until_a_page_is_made():
    code = "import sys, aoe_tui.cli, aoe_tui.logs.formats; print('jinja2' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
