"""The real program, killed at random moments."""

import json
import os
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

from aoe_tui.games.registry import GAMES
from aoe_tui.session.history import MemoryStore, newest_first
from aoe_tui.session.table import Table
from tests.support.tables import PROGRAM

KILLS = int(os.environ.get("KILLS", "12"))
HP = 1_000_000


def answers_before_a_kill(script, lines, pause):
    """Run a script, kill it so long after so many answers, and return all that it gave."""
    arguments = [PROGRAM, "run", "--campaign", "Saga", "--json", script]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE) as process:
        told = [process.stdout.readline() for _ in range(lines)]
        time.sleep(pause)
        process.kill()
        told += process.stdout.readlines()
    return [json.loads(line) for line in told if line.endswith(b"\n")]


def last_acknowledged_before_a_kill(script, lines, random):
    return answers_before_a_kill(script, lines, random.random() * 0.008)[-1]["action"]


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


def test_either_of_two_writers_can_be_killed_beside_the_other(home, tmp_path):
    home.create("Saga", GAMES["aoe"], [])
    with home.open("Saga") as campaign:
        Table(campaign).run(f"add Imp kind=enemy hp={HP}")
    random = Random(1)
    acknowledged = {}

    def write_until_killed(name, lines, pause):
        """Write lines that are all different, and note the number that each was given."""
        script = tmp_path / name
        script.write_text("".join(f"damage Imp 1 why={name}-{n}\n" for n in range(1, 5001)))
        for answer in answers_before_a_kill(script, lines, pause):
            assert answer["ok"], answer
            acknowledged[f"damage Imp 1 why={name}-{answer['line']}"] = answer["action"]

    rounds = max(2, KILLS // 6)
    with ThreadPoolExecutor(2) as pool:
        for number in range(rounds):
            # The one who goes on for longer has to get the lock from the one who was killed.
            lengths = random.sample([random.randint(20, 40), random.randint(90, 110)], 2)
            pauses = [random.random() * 0.008 for _ in lengths]
            list(pool.map(write_until_killed, [f"a{number}", f"b{number}"], lengths, pauses))

    campaign = home.read("Saga")
    logged = {number: campaign.entry(number) for number in range(2, campaign.head.count + 1)}
    assert {line: logged[number].line for line, number in acknowledged.items()} == {
        line: line for line in acknowledged
    }
    assert set(Counter(entry.line for entry in logged.values()).values()) == {1}
    assert len(logged) - len(acknowledged) <= 2 * rounds
    assert all(entry.result["hp"] == HP - (number - 1) for number, entry in logged.items())
    assert Table(campaign).who("Imp").hp == HP - len(logged)
