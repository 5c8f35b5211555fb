"""`run --as`, a seat for scripts."""

import json

import pytest

from tests.support.seats import PARTY


@pytest.fixture
def saga(cli):
    cli("new", "Saga")
    script = "\n".join([*PARTY, "set Imp hidden", "fight", "initiative totals=Rin:50"])
    assert cli("run", "--campaign", "Saga", input=script).exit_code == 0
    return lambda *arguments, **options: cli("run", "--campaign", "Saga", *arguments, **options)


def test_it_plays_lines_for_that_pc(saga):
    result = saga("--as", "Rin", "--json", "--keep-going", input="attack\nattack Mei\nshow Imp\n")
    attack, as_another, hidden = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 1
    assert attack["ok"] and attack["target"] == "Ogre" and not {"action", "hp"} & set(attack)
    assert "only as Rin" in as_another["error"]
    assert "No one is called Imp" in hidden["error"]
    assert json.loads(saga("--json", "-c", "show Ogre").stdout)["hp"] == 777 - attack["damage"]


@pytest.mark.parametrize("option", [("--seed", "1"), ("--atomic",)])
def test_a_player_cannot_choose_the_dice_or_take_a_roll_back(saga, option):
    result = saga("--as", "Rin", *option, "-c", "roll 1d6")
    assert result.exit_code == 2 and "neither --seed nor --atomic" in result.stderr


def test_it_names_no_other_campaign_and_nobody_hidden(cli, saga):
    assert "Saga" not in cli("run", "--campaign", "Sag", "--as", "Rin", "-c", "roll 1d6").stderr
    hidden, nobody = (saga("--as", name, "-c", "roll 1d6").stderr for name in ("Imp", "Zed"))
    assert hidden.replace("Imp", "Zed") == nobody and "Rin" in nobody
