"""A log that format 1 wrote keeps its secrets too, though that release showed them to the players.

In `format-1-leaks.zip` Pedlar is renamed Archlich in secret, and Ninja is hidden and then removed.
Rin has a secret skill, release, and extra value, and a hidden ally supports her attack.
"""

from pathlib import Path

import pytest

from aoe_tui.logs.formats import export_log
from aoe_tui.session.table import Table
from data.campaigns.migrations.format_1_secrets import veil_of

SECRETS = ["Archlich", "Ninja", "Whisper", "-7 boost", "555", "888", "Berry"]


def test_an_upgraded_log_tells_none_of_its_secrets(home):
    table = Table(home.read(home.restore(Path(__file__).with_name("format-1-leaks.zip"), "Old")))
    gms = export_log(table, "Old", "text", "all", players=False)
    players = export_log(table, "Old", "text", "all", players=True)
    assert [secret for secret in SECRETS if secret in gms] == SECRETS
    assert [secret for secret in SECRETS if secret in players] == []
    assert "Rin attacks, 22" in players
    assert players.index("Note: Search") < players.index("Note: Clue")


@pytest.mark.parametrize(
    ("line", "is_veiled"),
    [
        ("check Kai stat=pk against=40", True),
        ("check Kai stat=STR with=Imp", True),
        ("check Kai stat=STR with=Noa", False),
        ("check Kai stat=pk", False),
    ],
)
def test_an_old_check_with_a_value_from_outside_the_party_tells_only_its_outcome(line, is_veiled):
    kinds = {"Kai": "pc", "Noa": "pc", "Imp": "enemy"}
    people = {name: {"id": name, "name": name, "kind": kinds[name], "sheet": {}} for name in kinds}
    events = [{"event": "check.made", "roll": {"total": 9}}]
    veil = veil_of({"line": line, "unspoken": []}, events, [{"characters": people}], set())
    assert veil == ({"events": events, "outcome_only": [0]} if is_veiled else None)
