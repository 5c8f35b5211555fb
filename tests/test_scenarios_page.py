"""Every example of docs/reference/scenarios.md is played, and goes as the page says."""

import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from aoe_tui.cli import main
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator
from aoe_tui.scenario.commands import save_command
from aoe_tui.session.table import Table
from screens.player.watch import WatchApp
from tests.support.keyboard import GM
from tests.support.scenario_screen import RED_TIDE
from tests.support.stories import log_of
from tests.support.tables import said, table_with
from tools.guide.examples import code_blocks

REFERENCE = Path(__file__).parent.parent / "docs" / "reference"
PAGE, LOG_PAGE, SECRETS_PAGE = (
    (REFERENCE / f"{name}.md").read_text(encoding="utf-8")
    for name in ("scenarios", "log", "secrets")
)
PARTY = ("add Rin orders=ESP,AI,DI", "add Mei orders=JC,DI,SD")


def blocks_in(page):
    return [block.text for block in code_blocks(page)]


# A new block on the page fails here, until it has a name and a test.
BELL, IMPORTING, PLAYING, SCREEN, SCENES, SHARING, CLUE, RECAP = blocks_in(PAGE)
(WATCHING,) = blocks_in(SECRETS_PAGE)


@pytest.fixture(autouse=True)
def bell_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bell.md").write_text(BELL, encoding="utf-8")


def commands_in(block):
    """Return a block's lines without their comments."""
    return [line.partition(" # ")[0].strip() for line in block.splitlines()]


def quoted(text, page=PAGE):
    """Return something that a page has in backticks, which it has to have."""
    assert f"`{text}`" in page
    return text


def red_tide(*lines, markdown=RED_TIDE):
    table = table_with(*PARTY)
    table.do(save_command(markdown, "Untitled"))
    for line in lines:
        table.run(line)
    return table


def red_sea(home, *lines):
    """Save the page's campaign, with The Red Tide played so far. Return its name."""
    name = home.create("Red Sea", GAMES["aoe"], [])
    with home.open(name) as campaign:
        table = Table(campaign)
        table.do(save_command(RED_TIDE, "Untitled"))
        for line in (*PARTY, *lines):
            table.run(line)
    return name


def shell(line):
    """Run a line of the shell, and return what it prints."""
    program, *arguments = shlex.split(line)
    assert program == "aoe-tui"
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def test_the_example_is_previewed_imported_and_given_back(home):
    preview, importing, exporting = commands_in(IMPORTING)
    home.create("NAME", GAMES["aoe"], [])
    assert "The causeway" in shell(preview)
    assert home.read("NAME").head.count == 0
    shell(importing)
    Path("bell.md").unlink()
    shell(exporting)
    assert Path("bell.md").read_text(encoding="utf-8") == BELL


def test_the_example_goes_as_the_page_says():
    table = table_with(*PARTY, quoted("scenario file=bell.md"))
    lines = PLAYING.splitlines()
    for command, logged in zip(lines[::2], lines[1::2], strict=True):
        sentences = said(table, command)
        assert logged.removeprefix("# ") in sentences
        assert "boot" not in sentences
    shown = table.run("show scenario").result
    assert (shown["played"], shown["unshared"]) == (
        ["The causeway", "The vestry"],
        ["The register"],
    )
    assert table.state.running


@pytest.mark.parametrize(
    ("written", "given"),
    [
        ("**bold**", "bold"),
        ("==marked==", "marked"),
        ("<u>tags</u>", "tags"),
        (r"[[People/Abe\|the sexton]]", "the sexton"),
        ("[the sexton](abe.md)", "the sexton"),
        ("[[People/Abe#Secrets]]", "Abe"),
        ("![[embeds]]", ""),
        ("%% ... %%", ""),
        ("<!-- ... -->", ""),
    ],
)
def test_players_get_plain_text(written, given):
    written = quoted(written).replace(r"\|", "|")  # The page's table needs the backslash.
    table = red_tide(markdown=f"# Tale\n## Dock\n### Handout: Note\nSee:{written}.")
    assert [event.text for event in table.run("share Note").events] == [f"See:{given}."]


async def test_the_screen_looks_as_on_the_page(home, open_app):
    async with open_app(red_sea(home, "scene next", 'share "Tide table"')) as gm:
        await gm.press("5")
        rows = [row.rstrip() for row in gm.sees.splitlines()]
    *top, last = SCREEN.splitlines()
    assert rows[: len(top)] == top
    assert rows[-2].startswith(last)


def test_scenes_are_opened_read_and_skipped():
    second_passage = "afraid of the doctor.\n\n> A gull drops dead.\n"
    table = red_tide(markdown=RED_TIDE.replace("afraid of the doctor.\n", second_passage))
    opening, reading, skipping, chase = commands_in(SCENES)
    assert "The tide has come in" in said(table, opening)
    assert table.state.scene.title == "Harbour at dusk"
    assert said(table, reading) == "A gull drops dead."
    assert "The tide has come in" in said(table, "read 1")
    assert "The clinic" in said(table, skipping)
    assert "Pump room" in said(table, 'scene skip title="Pump room"')
    assert table.run(chase).result["scene"] == "A chase"
    assert "Rin, Mei" in said(red_tide(), quoted("scene next Rin Mei")).replace(" and", ",")


def test_each_share_reaches_whom_the_page_says():
    table = red_tide()
    expected = [
        ("High water", [None, "Rin", "Mei"]),
        ("Your sister's", ["Rin"]),
        ("Your sister's", ["Rin", "Mei"]),
        ("Your sister's", [None, "Rin", "Mei"]),
        ("A stooped man", [None, "Rin", "Mei"]),
        ("You should not be here.", [None, "Rin", "Mei"]),
    ]
    for line, (text, readers) in zip(commands_in(SHARING), expected, strict=True):
        table.run(line)
        logs = {member: log_of(table, member=member) for member in (None, "Rin", "Mei")}
        assert [member for member, log in logs.items() if text in log] == readers, line


def test_a_clue_is_earned_depth_by_depth():
    table = red_tide()
    for best, depth in ((41, "Six patients"), (60, "All six")):
        assert depth not in log_of(table)
        result = table.run(f"{CLUE.strip()} totals=Rin:20,Mei:{best}").result
        assert result["shared"] == 1
        assert depth in log_of(table)


def test_the_recap_reads_as_on_the_page():
    table = red_tide(
        "scene next",
        'share "Tide table"',
        "share Letter",
        "scene next",
        'share "Dr. Shirase"',
        'check Rin clue="The ledger" total=41',
        "session next force",
    )
    command, *lines = RECAP.splitlines()
    reply = table.run(command.removeprefix("> "))
    assert list(map(Translator(table.game), reply.events)) == lines


def test_a_note_is_changed_and_dropped_in_a_later_session():
    table = red_tide(*["note Rain"] * 9, "session next force")
    assert "12" in said(table, quoted("show notes", LOG_PAGE))
    table.run(quoted("edit-note 12 TEXT", LOG_PAGE))
    assert "TEXT" in said(table, "show notes")
    table.run(quoted("drop-note 12", LOG_PAGE))
    assert "TEXT" not in said(table, "show notes")


async def test_the_players_screens_and_log_have_what_is_theirs(home, monkeypatch):
    red_sea(home, "scene next", "share Letter")
    apps = []
    monkeypatch.setattr("aoe_tui.cli.campaigns._require_terminal", lambda: None)
    monkeypatch.setattr(WatchApp, "run_on_terminal", lambda app: apps.append(app))
    for line in commands_in(WATCHING):
        shell(line)
    seen = []
    for app in apps:
        async with app.run_test(size=(80, 24)) as pilot:
            await pilot.pause()
            seen.append(GM(app, pilot).reads)
    seen.append(Path("story.html").read_text(encoding="utf-8"))
    assert ["colour of rust" in text for text in seen] == [True, True, True]
    assert ["take your blood" in text for text in seen] == [False, True, False]


def test_scenarios_are_switched_and_dropped():
    table = red_tide(quoted("scenario file=bell.md"), 'scenario "The Red Tide"')
    assert "The Salt Bell" in said(table, quoted("show scenario"))
    table.run(quoted('scenario "The Salt Bell"'))
    assert table.run("show scenario").result["title"] == "The Salt Bell"
    table.run(quoted('scenario "The Salt Bell" drop'))
    assert table.run("show scenario").result["title"] == "The Red Tide"
    assert table.called("Drowned").template
