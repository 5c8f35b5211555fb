"""The real server and a script, both writing, and both killed at random moments."""

import os
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from itertools import count
from random import Random
from threading import Semaphore
from urllib.parse import urlencode, urlsplit

from aoe_tui.games.registry import GAMES
from aoe_tui.session.table import Table
from tests.data.campaigns.test_kills import HP, answers_before_a_kill
from tests.support.served import PATIENCE, Page
from tests.support.tables import PROGRAM, program

SETUP = (
    f"add Imp kind=enemy hp={HP}",
    f"add Rin orders=ESP,AI,DI max-hp={HP} hp=1",
    "skill Rin Mend order=AI for=action heal=1",
)
ACTED = 303
EXPIRED = 409


@contextmanager
def server():
    arguments = [PROGRAM, "serve", "Saga"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE) as process:
        try:
            assert b"127.0.0.1" in process.stdout.readline()
            yield process
        finally:
            process.kill()


class Phone:
    """A player who heals and speaks by turns, and notes what the server acknowledges."""

    def __init__(self, link):
        self._link = urlsplit(link)
        assert self._link.hostname == "127.0.0.1"
        self._numbers = count()
        self.acknowledged = []
        self.last_post = None

    def request(self, fields=None):
        connection = HTTPConnection(self._link.netloc, timeout=PATIENCE)
        with closing(connection):
            headers = {"Content-Type": "application/x-www-form-urlencoded"}
            body = fields and urlencode(fields)
            connection.request("POST" if fields else "GET", self._link.path, body, headers)
            response = connection.getresponse()
            return Page(response.read().decode(), response.status)

    def play_until_cut_off(self, posting):
        """Release `posting` as each post is about to be sent."""
        with suppress(OSError, HTTPException):
            for number in self._numbers:
                line = f"say Rin {number}" if number % 3 == 0 else "use Rin Mend Rin"
                self.last_post = self.request().form_with("line") | {"line": line}
                posting.release()
                assert self.request(self.last_post).status == ACTED
                self.acknowledged.append(line)


def test_nothing_is_lost_or_doubled_when_the_server_or_a_script_is_killed(home, tmp_path):
    home.create("Saga", GAMES["aoe"], [])
    with home.open("Saga") as campaign:
        for line in SETUP:
            Table(campaign).run(line)
    phone = Phone(program("invite", "Saga", "Rin").stdout.strip())
    script, random = tmp_path / "script", Random(1)
    script.write_text("damage Imp 1\n" * 5000)
    scripted = 0
    rounds = int(os.environ.get("KILLS", "4")) // 2
    with ThreadPoolExecutor(2) as pool:
        for _ in range(rounds):
            with server() as process:
                if phone.last_post:  # A phone sends again what it had no answer to.
                    assert phone.request(phone.last_post).status == EXPIRED
                pause = random.random() * 0.008
                answers = pool.submit(answers_before_a_kill, script, random.randint(20, 90), pause)
                before = home.read("Saga")
                while not before.is_stale and not answers.done():
                    time.sleep(0.005)
                posting = Semaphore(0)
                playing = pool.submit(phone.play_until_cut_off, posting)
                for _ in range(random.randint(2, 6)):
                    assert posting.acquire(timeout=PATIENCE)
                time.sleep(random.random() * 0.015)
                process.kill()
                playing.result()
            assert all(answer["ok"] for answer in answers.result())
            scripted += len(answers.result())

    campaign = home.read("Saga")
    entries = [campaign.entry(number) for number in range(len(SETUP) + 1, campaign.head.count + 1)]
    logged = Counter(entry.line for entry in entries)
    acknowledged = Counter(phone.acknowledged) + Counter({"damage Imp 1": scripted})
    assert not acknowledged - logged
    assert (logged - acknowledged).total() <= 2 * rounds
    assert all(times == 1 for line, times in logged.items() if line.startswith("say"))
    table = Table(campaign)
    assert table.who("Imp").hp == HP - logged["damage Imp 1"]
    assert table.who("Rin").hp == 1 + logged["use Rin Mend Rin"] > 1
