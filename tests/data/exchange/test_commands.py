"""`aoe-tui import` and `aoe-tui export`."""

import json

import pytest
from click.testing import CliRunner

from aoe_tui.cli import main
from aoe_tui.cli.exchange import FORMATS
from aoe_tui.games.registry import GAMES
from data.campaigns.demo import create_demo


@pytest.fixture
def cli(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    create_demo(home, GAMES["aoe"])
    home.create("empty", GAMES["aoe"])
    return lambda *arguments: CliRunner().invoke(main, arguments, catch_exceptions=False)


@pytest.mark.parametrize("form", FORMATS)
def test_an_export_is_previewed_and_then_imported_as_one_action(cli, home, form):
    cli("export", "demo", "--format", form, "-o", "out")
    with home.open("empty"):
        assert (
            "Rin: PC, HP 16/16, 5 skills and items"
            in cli("import", "empty", "out", "--preview").stdout
        )
    assert home.read("empty").head.count == 0
    assert cli("import", "empty", "out").exit_code == 0
    assert home.read("empty").head.count == 1
    assert (
        cli("export", "empty", "--format", "lines").stdout
        == cli("export", "demo", "--format", "lines").stdout
    )


def test_a_fault_in_one_file_keeps_the_others_out(cli, home, tmp_path):
    (tmp_path / "a.csv").write_text("name,kind\nA,enemy\n")
    (tmp_path / "b.csv").write_text("name,kind\nB,enemy\nA,boss\n")
    result = cli("import", "empty", "a.csv", "b.csv")
    assert (result.exit_code, result.stdout, home.read("empty").head.count) == (1, "", 0)
    assert "b.csv: Row 3, column A (name): The name A is taken" in result.stderr


def test_one_character_goes_to_standard_output_ready_to_paste(cli):
    assert (
        json.loads(cli("export", "demo", "--format", "ccfolia", "--who", "mei").stdout)["data"][
            "name"
        ]
        == "Mei"
    )
