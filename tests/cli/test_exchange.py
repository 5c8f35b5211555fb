"""`aoe-tui import` and `aoe-tui export`."""

import json

import pytest

from aoe_tui.cli.exchange import FORMATS
from aoe_tui.games.registry import GAMES
from aoe_tui.session.table import Table
from data.campaigns.demo import create_demo


@pytest.fixture(autouse=True)
def campaigns(home, tmp_path, monkeypatch):
    """Make the campaigns `demo` and `empty`, and work in a temporary folder."""
    monkeypatch.chdir(tmp_path)
    create_demo(home, GAMES["aoe"])
    home.create("empty", GAMES["aoe"])


@pytest.mark.parametrize("file_format", [name for name in FORMATS if name != "md"])
def test_an_export_is_previewed_and_then_imported_as_one_action(cli, home, file_format):
    everyone = [f"--who={who.name}" for who in Table(home.read("demo")).state.everyone]
    cli("export", "demo", "--format", file_format, *everyone, "-o", "out")
    with home.open("empty"):
        preview = cli("import", "empty", "out", "--preview").stdout
    assert "Rin: PC, HP 16/16, 5 skills and items" in preview
    assert home.read("empty").head.count == 0
    assert cli("import", "empty", "out").exit_code == 0
    assert home.read("empty").head.count == 1
    imported = cli("export", "empty", "--format", "lines").stdout
    assert imported == cli("export", "demo", "--format", "lines").stdout


def test_a_fault_in_one_file_keeps_the_others_out(cli, home, tmp_path):
    (tmp_path / "a.csv").write_text("name,kind\nA,enemy\n")
    (tmp_path / "b.csv").write_text("name,kind\nB,enemy\nA,boss\n")
    result = cli("import", "empty", "a.csv", "b.csv")
    assert (result.exit_code, result.stdout, home.read("empty").head.count) == (1, "", 0)
    assert "b.csv: Row 3, column A (name): The name A is taken" in result.stderr


def test_one_character_goes_to_standard_output_ready_to_paste(cli):
    piece = json.loads(cli("export", "demo", "--format", "ccfolia", "--who", "mei").stdout)
    assert piece["data"]["name"] == "Mei"
