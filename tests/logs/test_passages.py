"""Read-aloud text, speech and handouts in each format of the log, and the log as a story."""

import html
import json
import re

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

from aoe_tui.core.events.story import Given, ReadAloud, Said
from aoe_tui.i18n.translator import Translator
from aoe_tui.logs.entries import log_matcher
from aoe_tui.logs.formats import FORMATS
from aoe_tui.logs.sessions import SessionLog
from aoe_tui.session.history import LogItem, newest_first
from tests.support.stories import log_of, story_table

MARKUP = [
    "<script>x</script> *a* [b](c) ![[d]] `e` &amp; {f} [bold]g[/]",
    "# h",
    "- i",
    "1. j",
    "---",
    "===",
    "    k",
    "> l",
    "```",
    "%%m%% ==n== $o$ \\",
]


def without_gutters(log):
    return [re.sub(r"^ {13}|^.{4}  \d\d:\d\d  ", "", line) for line in log.splitlines()]


def test_the_text_log_sets_each_kind_apart():
    table = story_table("scene next Rin", "share Letter", "say Rin Who is there?", "share Shirase")
    assert without_gutters(log_of(table, member="Rin"))[2:11] == [
        "With Rin.",
        "│ The tide is red.",
        "│",
        "│ Nobody looks.",
        "┌ Handout: Letter (for the eyes of Rin)",
        "│ Do not give blood.",
        'Rin: "Who is there?"',
        "┌ Introducing Shirase",
        "│ A stooped man.",
    ]


def test_markdown_and_html_have_scenes_as_headings_and_passages_as_quotes():
    table = story_table("scene next", "share Tide")
    rendered = MarkdownIt().render(log_of(table, "md"))
    assert "<h2>Scene: Quay</h2>" in rendered
    assert "<blockquote>\n<p>The tide is red.</p>\n<p>Nobody looks.</p>\n</blockquote>" in rendered
    assert "<blockquote>\n<p><strong>Handout: Tide table</strong></p>" in rendered
    page = log_of(table, "html")
    assert '<h3 class="scene">Quay</h3>' in page
    assert re.findall('<blockquote class="(.*)">', page) == ["aloud", "handout"]


@pytest.mark.parametrize("file_format", ["md", "html"])
@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_their_text_is_never_markup(file_format, between):
    table = story_table()
    text = between.join(MARKUP)
    rin = table.state.roster[0].ref
    events = [ReadAloud(text), Given("clue", MARKUP[0], text, [rin]), Said(rin, text)]
    logged = LogItem(replace(table.store.entry(1), events=events))
    lines = FORMATS[file_format](Translator(table.game), "Saga", [SessionLog(1, [logged], [])])
    page = "\n".join(lines)
    if file_format == "md":
        assert "%%" not in page
        assert "==" not in page
        page = MarkdownIt().render(page)
    assert not re.search(r"<(script|em|a|img|code|pre|ol|hr)\b", page)
    shown = html.unescape(re.sub("<[^>]*>", "", page)).replace("\xa0", " ")
    for line in MARKUP:
        assert shown.count(line) >= 3, line


@pytest.mark.parametrize("file_format", ["text", "md", "html"])
def test_a_secret_passage_is_marked_for_the_gm(file_format):
    table = story_table("scene next", "secret read")
    assert "(secret)" in log_of(table, file_format, players=False)


def test_an_import_folds_with_other_bookkeeping():
    log = log_of(story_table("note Start"), players=False)
    assert "Bookkeeping" in log
    assert "Red Tide" not in log


def test_a_search_finds_a_passage_by_its_heading_and_its_text():
    table = story_table("share Shirase", "share Tide")
    found = filter(
        log_matcher(Translator(table.game), "introducing stooped"), newest_first(table.store)
    )
    assert [logged.entry.line for logged in found] == ["share Shirase"]


@pytest.mark.parametrize("file_format", FORMATS)
@pytest.mark.parametrize("copy", [{"players": False}, {}, {"member": "Rin"}])
def test_the_story_has_no_sums_and_no_bookkeeping(file_format, copy):
    table = story_table(
        "scene next",
        "roll 2d6+3>=7 dice=4,5",
        "add Imp kind=enemy hp=30 evade=1",
        "set Mei hp=11",
        "rule initiative=individual",
        "note Oops",
        "undo",
        "scene skip",
        "check Rin clue=Ledger mod=17",
        "damage Mei 1d6+1",
    )
    story = log_of(table, file_format, story=True, **copy).split("</style>")[-1]
    if file_format == "json":
        story = "\n".join(entry["text"] for entry in json.loads(story))
    for kept in ("The tide is red.", "12", "Six were discharged.", "damage"):
        assert kept in story
    assert "D6" in log_of(table, file_format, **copy)
    for left_out in ("D6", "+17", "Imp", "Oops", "Red Tide", "Clinic", "Bookkeeping", "ESP"):
        assert left_out not in story
