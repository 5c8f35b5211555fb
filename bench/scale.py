"""A campaign of 50,000 actions beside one of 500."""

import tempfile
from pathlib import Path
from statistics import median

from aoe_tui.__main__ import tune
from aoe_tui.i18n.translator import Translator
from aoe_tui.logs.entries import log_matcher
from aoe_tui.logs.formats import export_log
from aoe_tui.session.history import newest_first
from aoe_tui.session.table import Table
from bench.fixed_demo import saved_demo
from bench.timing import report, timed
from data.campaigns.home import Home

SIZES = (50_000, 500)
ACTION = "check Rin vs=60"


def grown(home, size):
    """Create the demo with checks added up to this many entries, and return its name."""
    name = saved_demo(home, str(size))
    with home.open(name) as campaign:
        table = Table(campaign, 1)
        while campaign.head.count < size:
            with table.transaction():
                for _ in range(min(1000, size - campaign.head.count)):
                    table.run(ACTION)
    return name


def opening(home, name):
    def open_and_close():
        with home.open(name) as campaign:
            Table(campaign)

    return timed(open_and_close)


def one_action(home, name):
    with home.open(name) as campaign:
        table = Table(campaign)
        return median(timed(table.run, ACTION) for _ in range(10))


def searching(home, name):
    table = Table(home.read(name))
    matches = log_matcher(Translator(table.game), "nowhere")
    return timed(list, filter(matches, newest_first(table.store)))


def exporting(form):
    def export(home, name):
        return timed(lambda: export_log(Table(home.read(name)), name, form, "all", players=False))

    return export


MEASURES = (
    ("opening", opening, 20),
    ("one action", one_action, 20),
    ("a search that finds nothing", searching, 1),
    ("the whole log as text", exporting("text"), 1),
    ("the whole log as HTML", exporting("html"), 1),
)

tune()
with tempfile.TemporaryDirectory() as folder:
    home = Home(Path(folder))
    names = [grown(home, size) for size in SIZES]
    for what, measure, count in MEASURES:
        rounds = [[measure(home, name) for name in names] for _ in range(count)]
        large, small = map(median, zip(*rounds, strict=True))
        report(f"{what}, at 50,000 actions", large, "at 500", small)
