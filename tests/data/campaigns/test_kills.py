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


def test_no_acknowledged_action_is_lost(home, tmp_path):
    home.create("Saga", GAMES["aoe"], [])
    with home.open("Saga") as campaign:
        Table(campaign).run(f"add Imp kind=enemy hp={HP}")
    script, random = tmp_path / "script", Random(1)
    script.write_text("damage Imp 1\n" * 5000)
    for _ in range(KILLS):
        arguments = [PROGRAM, "run", "--campaign", "Saga", "--json", script]
        with subprocess.Popen(arguments, stdout=subprocess.PIPE) as process:
            # Half of the kills come just as a file is being sealed.
            count = home.read("Saga").head.count
            lines = max(1, 199 - count % 200) if random.random() < 0.5 else random.randint(1, 40)
            told = [process.stdout.readline() for _ in range(lines)]
            time.sleep(random.random() * 0.008)
            process.kill()
            told += process.stdout.readlines()
        acknowledged = json.loads([line for line in told if line.endswith(b"\n")][-1])["action"]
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
