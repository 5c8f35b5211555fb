"""A campaign of 50,000 actions beside one of 500."""

import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from aoe_tui.__main__ import tune
from aoe_tui.i18n.translator import Translator
from aoe_tui.logs.formats import export_log, search_log
from aoe_tui.session.history import newest_first
from aoe_tui.session.table import Table
from bench.fixed_demo import saved_demo
from data.campaigns.home import Home

SIZES = (500, 50_000)


def timed(work):
    start = perf_counter()
    work()
    return perf_counter() - start


def grown(home, size):
    with home.open(name := saved_demo(home, str(size))) as campaign:
        table = Table(campaign, 1)
        while campaign.head.count < size:
            with table.transaction():
                for _ in range(min(1000, size - campaign.head.count)):
                    table.run("check Rin vs=60")
    return name


def measured(home, name):
    def opening():
        with home.open(name) as campaign:
            Table(campaign)

    opened = timed(opening)
    with home.open(name) as campaign:
        table = Table(campaign)
        return opened, timed(lambda: table.run("check Rin vs=60"))


def whole(home, name):
    table = Table(home.read(name))
    search = timed(
        lambda: list(search_log(Translator(table.game), newest_first(table.store), "nowhere"))
    )

    def export(form):
        return timed(lambda: export_log(Table(home.read(name)), name, form, "all", players=False))

    return search, export("text"), export("html")


tune()
with tempfile.TemporaryDirectory() as folder:
    home = Home(Path(folder))
    names = [grown(home, size) for size in SIZES]
    rounds = [[measured(home, name) for name in names] for _ in range(40)]
    for at, what in enumerate(("opening", "one action")):
        small, large = (median(each[size][at] for each in rounds) for size in (0, 1))
        print(
            f"{what}: {large * 1000:.1f} ms, at 500 {small * 1000:.1f} ms, {large / small:.2f} times"
        )
    for what, small, large in zip(
        ("search", "export", "page"), *(whole(home, name) for name in names), strict=True
    ):
        print(
            f"{what}: {large:.1f} s at 50,000 actions, {small:.3f} s at 500, {large / small:.0f} times"
        )
