"""What is stored does not change unnoticed."""

import json
from contextlib import suppress

import pytest

from aoe_tui.core.messages import Refusal
from aoe_tui.games.registry import GAMES
from aoe_tui.session.table import Table
from data.campaigns import migrations
from data.campaigns.journal import CURRENT
from data.campaigns.storage import DRAFT, FORMAT, decode_file, encode_file, to_fields
from tests.data.campaigns.released.schema import FOLDER, SNAPSHOT, records_of, schema_of, words_of
from tests.support.tables import refusal_of

ADVICE = "What is stored has changed. See 'Changing what is stored' in docs/dev/storage.md."

every_game = pytest.mark.parametrize("game", GAMES)


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


@every_game
def test_the_stored_records_are_those_of_the_snapshot(game):
    assert schema_of(GAMES[game]) == read(SNAPSHOT)[game]["records"], ADVICE


@every_game
@pytest.mark.parametrize("snapshot", sorted(SNAPSHOT.parent.iterdir()), ids=lambda path: path.stem)
def test_every_word_that_a_stored_line_may_have_is_still_known(game, snapshot):
    now = words_of(GAMES[game])
    for verb, words in read(snapshot)[game]["words"].items():
        assert set(words) <= set(now.get(verb, ())), f"{verb}: {ADVICE}"


@every_game
def test_each_record_writes_every_field_and_refuses_unknown_ones(game):
    for path, record in records_of(GAMES[game]).items():
        config = getattr(record.cls, "__origin__", record.cls).__struct_config__
        assert config.forbid_unknown_fields, path
        assert not config.omit_defaults, path


@every_game
def test_each_older_format_has_a_migration_and_campaigns_to_try_it_on(game):
    for version in range(1, FORMAT + (DRAFT == 0)):
        assert (FOLDER / f"format-{version}-{game}-secrets.zip").exists()
    assert list(migrations.READERS) == list(range(1, FORMAT))


@pytest.fixture
def saga(home):
    home.create("Saga", GAMES["aoe"])
    with home.open("Saga") as campaign:
        Table(campaign).run("add Rin orders=ESP,AI,DI exp=55")
    return home.path / "Saga" / CURRENT


def test_a_value_is_saved_even_if_it_is_the_default(saga):
    rin = read(saga)["head"]["1"]["state"]["characters"]["1"]
    assert (rin["hp"], rin["max_hp"], rin["sheet"]["critical"]) == (10, 10, 12)


def test_a_field_that_the_code_does_not_know_is_refused_and_kept(home, saga):
    _, tables = decode_file(saga, saga.read_bytes())
    head = read(saga)["head"]["1"]
    sheet = head["state"]["characters"]["1"]["sheet"]
    sheet["experience"] = sheet.pop("exp")
    saga.write_bytes(contents := encode_file({**tables, "head": {"1": to_fields(head)}}))
    assert "does not hold" in refusal_of(lambda: home.read("Saga"))
    with suppress(Refusal), home.open("Saga"):
        pytest.fail("it opened")
    assert saga.read_bytes() == contents


@pytest.mark.parametrize("draft", [DRAFT - 1, DRAFT + 1])
def test_another_draft_of_the_format_is_refused(home, saga, draft):
    saga.write_text(saga.read_text().replace(f'"draft":{DRAFT}', f'"draft":{draft}'))
    assert f"draft {draft} of format {FORMAT}" in refusal_of(lambda: home.read("Saga"))
