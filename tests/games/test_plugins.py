"""A game that another package installs is played like a built-in one."""

import ast
import json
import os
import shutil
from pathlib import Path

import pytest

from aoe_tui.games.registry import GAMES
from aoe_tui.games.validation import validate_game
from tests.support.tables import PROGRAM, program
from tests.support.terminal import Terminal

EXAMPLE = Path(__file__).parent / "dare"
ROOT = Path(__file__).parents[2]


@pytest.fixture
def install(tmp_path, monkeypatch, home):
    """Returns what puts a copy of the example on the path as pip would, and returns its folder."""
    site = tmp_path / "site"
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)

    def install(name="dare", package="dare"):
        folder = shutil.copytree(EXAMPLE, site / package)
        metadata = site / f"{package}-1.0.dist-info"
        metadata.mkdir()
        (metadata / "METADATA").write_text(f"Name: {package}\nVersion: 1.0\n")
        entry_point = f"[aoe_tui.games]\n{name} = {package}.game:Dare\n"
        (metadata / "entry_points.txt").write_text(entry_point)
        return folder

    return install


def test_it_is_saved_undone_amended_weighed_and_logged(install):
    install()
    assert "dare\tDare (dare)" in program("games").stdout
    program("new", "Night", "--game", "dare")
    program("run", EXAMPLE / "demo.txt", "--campaign", "Night")
    lines = ["initiative", "odds dare Pip", "dare Pip dice=1,2", "amend 1 add Pip nerve=5", "undo"]
    played = program("run", "--campaign", "Night", "--json", input="\n".join([*lines, "show Pip"]))
    _, odds, dared, _, _, shown = map(json.loads, played.stdout.splitlines())
    assert odds["chance"] == pytest.approx(26 / 36)
    assert dared["said"] == "Pip dares: 2D6[1*,2*] +2 nerve = 5, a failure. Pip has 9/10 HP."
    assert (shown["nerve"], shown["hp"]) == (2, 9)
    assert dared["said"] in " ".join(program("log", "Night", "--players").stdout.split())
    assert "Pip,pc,10,9,2" in program("export", "Night", "--format", "csv").stdout


def test_its_demo_plays_on_every_screen_in_both_languages(install):
    install()
    with Terminal(PROGRAM, "demo", "--game", "dare") as gm:
        tour = [
            ("", "PREPARATION"),
            ("f\r", "To act: Pip"),
            ("a", "72%"),
            ("\r", "Pip dares"),
            ("c1", "Nerve"),
            ("3", "End of session 1"),
            ("?dare", "Roll 2D6 and add nerve"),
            ("\x1bOP4L", "ログ"),
        ]
        for keys, wanted in tour:
            gm.send(keys)
            gm.until(wanted)
            assert "bug" not in gm.text


def test_a_field_that_it_adds_later_gets_its_default_and_needs_no_force(install):
    folder = install()
    program("new", "Night", "--game", "dare")
    program("run", EXAMPLE / "demo.txt", "--campaign", "Night")
    replacing("game.py", "    nerve: int = 0\n", "    nerve: int = 0\n    luck: int = 3\n")(folder)
    amended = program("run", "--campaign", "Night", "-c", "amend 2 add Crow kind=boss")
    assert amended.stdout.startswith("Amended")


def replacing(name, old, new):
    def spoil(folder):
        text = (folder / name).read_text()
        assert old in text
        (folder / name).write_text(text.replace(old, new))

    return spoil


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (replacing("game.py", "TARGET = 8", "import missing"), "No module named 'missing'"),
        (replacing("game.py", "TARGET = 8", "raise SystemExit(3)"), "SystemExit"),
        (replacing("game.py", "TARGET = 8", "TARGET = ("), "SyntaxError"),
        (replacing("game.py", "(api.Game)", ""), "no subclass of aoe_tui.api.Game"),
        (replacing("game.py", "(api.Stored)", ""), "Sheet is no subclass"),
        (replacing("game.py", "dare.made", "note.made"), "two events have the tag note.made"),
        (replacing("locales/en.toml", "word.nerve", "word.x"), "lacks word.nerve.about"),
        (replacing("locales/en.toml", '= "nerve"', "="), "TOMLDecodeError"),
    ],
)
def test_a_broken_one_is_named_and_spoils_no_other(install, spoil, cause):
    folder = install()
    program("new", "Night", "--game", "dare")
    spoil(folder)
    shutil.rmtree(folder / "__pycache__", ignore_errors=True)
    for arguments in (["games"], ["list"], ["run", "--campaign", "Night", "-c", "note x"]):
        answer = program(*arguments)
        assert "The game dare (dare.game:Dare) cannot be loaded" in answer.stdout + answer.stderr
        assert cause in answer.stdout + answer.stderr
    other = program("run", "--game", "verse", "--keep-going", "-c", "note fine", "-c", "craft A")
    assert other.stdout == "Note: fine\n"
    assert "craft belongs to Act of Everything" in other.stderr


def test_the_picker_offers_the_games_that_work(install):
    replacing("game.py", "TARGET = 8", "import missing")(install())
    with Terminal(PROGRAM) as gm:
        gm.until("None yet")
        gm.send("d\r")
        gm.until("PREPARATION")


def test_none_takes_the_place_of_a_built_in_game(install):
    install("aoe", "impostor")
    assert program("run", "-c", "add Rin orders=ESP,AI,DI").returncode == 0


def test_a_campaign_whose_game_is_gone_says_so(install):
    folder = install()
    program("new", "Night", "--game", "dare")
    shutil.rmtree(folder.parent)
    assert "plays dare, which is not installed" in program("log", "Night").stderr


@pytest.mark.parametrize("name", GAMES)
def test_each_built_in_game_keeps_the_same_contract(name):
    validate_game(GAMES[name], name)
    assert GAMES[name].titles.keys() == {"en", "ja"}


def test_games_import_nothing_of_the_program_but_the_api():
    for path in [*ROOT.glob("aoe_tui/games/*/**/*.py"), *EXAMPLE.glob("*.py")]:
        own = ".".join(path.relative_to(ROOT).parts[:3])
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("aoe_tui."):
                assert node.module.startswith(("aoe_tui.api", own)), path


def test_the_page_shows_the_example_as_it_is():
    page = (ROOT / "docs" / "dev" / "plugins.md").read_text(encoding="utf-8")
    for name in ("game.py", "locales/en.toml", "demo.txt"):
        assert (EXAMPLE / name).read_text(encoding="utf-8") in page
