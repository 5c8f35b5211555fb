"""The GM's app and `watch` on real ptys, with a server and six seats beside them, and without."""

import os
import selectors
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from statistics import median
from time import perf_counter
from urllib.parse import urlencode, urlsplit
from urllib.request import urlopen

from bench.fixed_demo import save_long_fight
from bench.timing import FORM_OPEN, peak_megabytes, press, report
from data.campaigns.home import Home
from tests.support.served import Page
from tests.support.tables import PROGRAM, program
from tests.support.terminal import PATIENCE, Terminal

ROUNDS = 3
"""How often it goes from no server to a server, so that a drifting machine favours neither."""
REPEATS = 10
STREAMS = 50
GUESTS = ["add Kai orders=ESP,AI,DI rd=ESP:5", "add Noa orders=SF,AI,ET rd=SF:5", "join Kai,Noa"]


def open_stream(link):
    parts = urlsplit(link)
    stream = socket.create_connection((parts.hostname, parts.port))
    stream.sendall(f"GET {parts.path}?get=events HTTP/1.1\r\nHost: {parts.netloc}\r\n\r\n".encode())
    return stream


def seconds_until_all(sources, text, start):
    """Return the seconds from `start` until each of these descriptors has been sent a text."""
    received = dict.fromkeys(sources, b"")
    with selectors.DefaultSelector() as waiting:
        for source in sources:
            waiting.register(source, selectors.EVENT_READ)
        while waiting.get_map():
            assert perf_counter() - start < PATIENCE, f"{text} never came"
            for key, _ in waiting.select(1):
                received[key.fd] += os.read(key.fd, 65536)
                if text.encode() in received[key.fd]:
                    waiting.unregister(key.fd)
    return perf_counter() - start


@contextmanager
def serving(links):
    """Run the server with a stream for each link. Give it, and the streams' descriptors."""
    with ExitStack() as stack:
        server = stack.enter_context(
            subprocess.Popen([PROGRAM, "serve", "demo"], stdout=subprocess.PIPE)
        )
        stack.callback(server.terminate)
        server.stdout.readline()
        streams = [stack.enter_context(open_stream(link)).fileno() for link in links]
        seconds_until_all(streams, "event: parts", perf_counter())
        yield server, streams


class Evening:
    """The two terminals, and the times that have been taken at them."""

    def __init__(self, gm, players):
        self.gm, self.players = gm, players
        self.count = 0

    def fresh_mark(self):
        """Let everything rest, up to another point of each one's polling. Return a new text."""
        self.count += 1
        self.players.settle(0.3 + self.count % 10 / 100)
        self.gm.settle(0.05)
        return str(5000 + self.count)

    def time_keys(self):
        """Return the seconds of a key that opens the attack form, and of its Enter."""
        opening, _ = press(self.gm, "a", FORM_OPEN)
        entering, _ = press(self.gm, "\r", r"undoes \d+")
        self.players.settle(0.1)
        return opening, entering

    def time_gms_action(self, streams):
        """Return the seconds from the GM's Enter until `watch` and every stream show it."""
        mark = self.fresh_mark()
        press(self.gm, f":damage Rin 1 why={mark}", mark)
        start = perf_counter()
        self.gm.send("\r")
        return seconds_until_all([self.players.master, *streams], mark, start)

    def time_seats_action(self, link, streams):
        """Return the seconds from a seat's post until the GM, `watch` and the others show it."""
        mark = self.fresh_mark()
        with urlopen(link) as response:
            form = Page(response.read().decode()).form_with("line")
        parts = urlsplit(link)
        body = urlencode(form | {"line": f"roll 1d6 {mark}"})
        head = f"POST {parts.path} HTTP/1.1\r\nHost: {parts.netloc}\r\nContent-Length: {len(body)}"
        kind = "Content-Type: application/x-www-form-urlencoded\r\nAccept: application/json"
        with socket.create_connection((parts.hostname, parts.port)) as connection:
            start = perf_counter()
            connection.sendall(f"{head}\r\n{kind}\r\n\r\n{body}".encode())
            return seconds_until_all([self.gm.master, self.players.master, *streams], mark, start)


def compare(evening, links):
    keys_alone, keys_served, alone, served, from_seat = [], [], [], [], []
    for _ in range(ROUNDS):
        keys_alone += [evening.time_keys() for _ in range(REPEATS)]
        alone += [evening.time_gms_action([]) for _ in range(REPEATS)]
        with serving(links) as (_, streams):
            keys_served += [evening.time_keys() for _ in range(REPEATS)]
            served += [evening.time_gms_action(streams) for _ in range(REPEATS)]
            from_seat += [evening.time_seats_action(links[0], streams) for _ in range(REPEATS)]
    peer = "`watch` with no server"
    report("the GM's action, on six seats and `watch`", median(served), peer, median(alone))
    report("a seat's action, on every other screen", median(from_seat), peer, median(alone))
    for place, what in enumerate(("the key that opens an attack", "an attack's Enter")):
        own, without = (median(keys[place] for keys in run) for run in (keys_served, keys_alone))
        report(f"{what}, with six seats", own, "no server", without)


def measure_server(evening, links):
    with serving([links[number % len(links)] for number in range(STREAMS)]) as (server, streams):
        for _ in range(REPEATS):
            evening.time_keys()
            evening.time_gms_action(streams)
        print(f"the server with {STREAMS} streams: {peak_megabytes(server.pid)} MB at most")
        sizes = []
        for query in ("", "?get=seat.css", "?get=seat.js", "?get=icon.svg"):
            with urlopen(links[0] + query) as response:
                sizes.append(len(response.read()) / 1000)
        print(f"a first page: {sizes[0]:.1f} kB, and {sum(sizes):.1f} kB with its files")


with tempfile.TemporaryDirectory() as folder:
    os.environ["AOE_TUI_HOME"] = folder
    party = save_long_fight(Home(), GUESTS)
    links = [program("invite", "demo", name).stdout.strip() for name in party]
    assert len(links) == 6 and all("//127.0.0.1:" in link for link in links)
    with Terminal(PROGRAM, "play", "demo") as gm, Terminal(PROGRAM, "watch", "demo") as players:
        gm.until("z undoes")
        players.until("Round")
        evening = Evening(gm, players)
        compare(evening, links)
        measure_server(evening, links)
