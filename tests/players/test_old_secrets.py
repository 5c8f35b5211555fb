"""A log that format 1 wrote keeps its secrets too, though that release showed them to the players.

In `format-1-leaks.zip` Pedlar is renamed Archlich in secret, and Ninja is hidden and then removed.
Rin has a secret skill, release, and extra value, and a hidden ally supports her attack.
"""

from pathlib import Path

from aoe_tui.logs.formats import export_log
from aoe_tui.session.table import Table

SECRETS = ["Archlich", "Ninja", "Whisper", "-7 boost", "555", "888", "Berry"]


def test_an_upgraded_log_tells_none_of_its_secrets(home):
    table = Table(home.read(home.restore(Path(__file__).with_name("format-1-leaks.zip"), "Old")))
    gms = export_log(table, "Old", "text", "all", players=False)
    players = export_log(table, "Old", "text", "all", players=True)
    assert [secret for secret in SECRETS if secret in gms] == SECRETS
    assert [secret for secret in SECRETS if secret in players] == []
    assert "Rin attacks Pedlar: 22." in players
    assert players.index("Note: Search") < players.index("Note: Clue")
