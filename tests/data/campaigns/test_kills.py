"""The real program, killed at random moments."""

import json
import os
import subprocess
import time
from random import Random

from aoe_tui.games.registry import GAMES
from aoe_tui.session.history import MemoryStore, newest_first
from aoe_tui.session.table import Table
from tests.support.tables import PROGRAM

KILLS = int(os.environ.get("KILLS", "12"))
HP = 1_000_000


def last_acknowledged_before_a_kill(script, lines, random):
    """Run a script, kill it soon after so many answers, and return the last action it told of."""
    arguments = [PROGRAM, "run", "--campaign", "Saga", "--json", script]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE) as process:
        told = [process.stdout.readline() for _ in range(lines)]
        time.sleep(random.random() * 0.008)
        process.kill()
        told += process.stdout.readlines()
    return json.loads([line for line in told if line.endswith(b"\n")][-1])["action"]


def test_a_kill_leaves_an_offer_open_or_answered_once(home, tmp_path):
    home.create("Saga", GAMES["aoe"], [])
    with home.open("Saga") as campaign:
        Table(campaign).run(f"add Imp kind=enemy hp={HP}")
        Table(campaign).run("skill Imp Mend when=damaged heal=1")
    script, random = tmp_path / "script", Random(1)
    script.write_text("damage Imp 3\nreact Imp Mend\n" * 2500)
    for _ in range(max(3, KILLS // 4)):
        acknowledged = last_acknowledged_before_a_kill(script, random.randint(1, 40), random)
        with home.open("Saga") as campaign:
            assert campaign.head.count - acknowledged in (0, 1)
            table = Table(campaign)
            answered, is_open = divmod(campaign.head.count - 2, 2)
            assert table.who("Imp").hp == HP - 2 * answered - 3 * is_open
            assert bool(table.state.pending) == is_open
            if is_open:
                table.run("react Imp Mend")
                assert table.who("Imp").hp == HP - 2 * (answered + 1)
    with home.open("Saga") as campaign:
        table = Table(campaign)
        table.run(f"undo {campaign.head.count - 2}")
        assert (table.who("Imp").hp, table.state.pending) == (HP, None)


def test_no_acknowledged_action_is_lost(home, tmp_path):
    home.create("Saga", GAMES["aoe"], [])
    with home.open("Saga") as campaign:
        Table(campaign).run(f"add Imp kind=enemy hp={HP}")
    script, random = tmp_path / "script", Random(1)
    script.write_text("damage Imp 1\n" * 5000)
    for _ in range(KILLS):
        # Half of the kills come just as a file is being sealed.
        count = home.read("Saga").head.count
        lines = max(1, 199 - count % 200) if random.random() < 0.5 else random.randint(1, 40)
        acknowledged = last_acknowledged_before_a_kill(script, lines, random)
        with home.open("Saga") as campaign:
            assert campaign.head.count - acknowledged in (0, 1)
            table, count = Table(MemoryStore(campaign.head, campaign)), campaign.head.count
            assert table.who("Imp").hp == HP - (count - 1)
            assert campaign.entry(count).result["hp"] == table.who("Imp").hp
            table.run("undo")
            assert table.who("Imp").hp == HP - (count - 2)
    with home.open("Saga") as campaign:
        count, table = campaign.head.count, Table(campaign)
        assert [each.entry.number for each in newest_first(campaign)] == list(range(count, 0, -1))
        assert count > 400
        for done in range(0, count - 1, 5000):
            table.run(f"undo {min(5000, count - 1 - done)}")
        assert table.who("Imp").hp == HP
