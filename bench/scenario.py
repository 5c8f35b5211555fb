"""A long scenario: its import beside a bare parse, and later actions beside those without it.

Times are of the CPU. The last part checks that reading takes linear time on awkward texts.
"""

import os
import tempfile
from itertools import count
from pathlib import Path
from statistics import median
from time import process_time

from markdown_it import MarkdownIt

from aoe_tui.__main__ import tune
from aoe_tui.core.messages import Refusal
from aoe_tui.scenario.reading import read_scenario
from aoe_tui.session.table import Table
from bench.fixed_demo import ENDLESS_FIGHT, saved_demo
from bench.timing import report
from data.campaigns.home import Home
from data.exchange.importing import plan_from_files

LENGTH = 100_000
IMPORTS = 7
ROUNDS = 100

SCENE = """
## Scene {n}

> The road runs out across the *mud*, and a bell rings somewhere under the water.
>
> Nobody on the ferry will look at it. 渡し守は黙って櫂を握り直した。

The ferryman saw [[People/Sexton|the sexton]] row out at night. Let them talk to him for as long as
they like: he knows **nothing else**, and is afraid of the parish. %% Cut this if time is short. %%

- If they pay him, he rows them to the sandbank, and waits for an hour.
- If they threaten him, he leaves them there.

> [!tip] Pacing
> The tide turns after three failed checks.

### Handout: Notice {n}

No crossings after **dusk**, by order of the parish. Lost property may be claimed at the vestry.

### Clue: Register {n} vs=30

Three pages are cut out, close to the binding, with something very sharp.

### Clue: Register {n} vs=55

The stubs all bear the name of one family, and the last is dated this spring.

### If they linger

> The tide turns, and the mud begins to shine.
"""
FIGHT = """
### NPC: Verger {n}

> A deaf old man, with rope burns on his palms.

```aoe-tui
add Drowned-{n}x kind=enemy hp=9 attack=5 hit=2d6+40 evade=36 template
skill Drowned-{n}x Bite for=attack gives=poison:2 uses=2
encounter Ringers-{n}x Drowned-{n}x:2
```
"""
ACTIONS = (
    "note The door creaks.",
    "attack Rin Ghoul1 force",
    "check Rin vs=30 force",
    "damage Rin 1",
)
STORY_ACTIONS = ("scene next force", 'share "Notice 1"', 'check Rin clue="Register 1" force')
AWKWARD = (
    *("a", "\n", " ", "[", "[[", "[a](", "![", "^["),
    *("*a ", "**a ", "==a ", "`a``", "&", "<a ", "-|"),
    *("%%%% ", "<!-", "<p <", "> ", "> # a\nb\n", "> ```\n> ```\nb\n", "[a\n", "( ", "\\", "to "),
)


def long_scenario(length):
    """Return an invented scenario of at least this length, with a fight in every fifth scene."""
    text = "# The Long Bell\n"
    for number in count(1):
        text += SCENE.format(n=number)
        if number % 5 == 1:
            text += FIGHT.format(n=number)
        if len(text) >= length:
            break
    return text


def cpu_time(work, *arguments):
    start = process_time()
    work(*arguments)
    return process_time() - start


def import_file(table, path):
    """Do all that `aoe-tui import` does with an open campaign."""
    plan = plan_from_files(table, [str(path)])
    plan.report()
    table.do_all(plan.commands())


def compare_import(table, path):
    text = path.read_text(encoding="utf-8")
    importing, parsing = [], []
    for _ in range(IMPORTS):
        importing.append(cpu_time(import_file, table, path))
        table.run("undo")
        parsing.append(cpu_time(MarkdownIt().parse, text))
    what = f"importing {len(text):,} characters"
    report(what, median(importing), "markdown-it-py", median(parsing))


def compare_actions(lines, table, peer_name, peer):
    """Time each action on both campaigns in turn. Their logs are sealed at different moments."""
    for line in lines:
        times = {table: [], peer: []}
        for _ in range(ROUNDS):
            for side, taken in times.items():
                taken.append(cpu_time(side.run, line))
                side.run("undo")
        report(f"  {line}", sum(times[table]) / ROUNDS, peer_name, sum(times[peer]) / ROUNDS)


def read_or_refuse(text):
    try:
        read_scenario(text, "Awkward")
    except Refusal:
        return


def compare_growth():
    """Report the awkward text whose time grows most with four times the length."""
    growths = []
    for start in ("### Handout: A\n", "### Handout: A ", "### "):
        for piece in AWKWARD:
            short, long = (start + piece * (size // len(piece)) + ":" for size in (20_000, 80_000))
            times = cpu_time(read_or_refuse, long), cpu_time(read_or_refuse, short)
            growths.append((times[0] / times[1], start + piece, *times))
    _, worst, long_time, short_time = max(growths)
    report(f"reading 80,000 characters of {worst!r}", long_time, "20,000", short_time)


def measure(home, folder):
    long_file, short_file = folder / "long.md", folder / "short.md"
    long_file.write_text(long_scenario(LENGTH), encoding="utf-8")
    short_file.write_text(long_scenario(1), encoding="utf-8")
    names = [saved_demo(home, name, more=ENDLESS_FIGHT) for name in ("long", "peer")]
    with home.open(names[0]) as long_campaign, home.open(names[1]) as peer_campaign:
        table, peer = Table(long_campaign, 1), Table(peer_campaign, 1)
        compare_import(table, long_file)
        import_file(table, long_file)
        compare_actions(ACTIONS, table, "the demo alone", peer)
        import_file(peer, long_file)
        peer.run("scenario The drop")
        compare_actions(ACTIONS, table, "with only its people and foes", peer)
        import_file(peer, short_file)
        compare_actions(STORY_ACTIONS, table, "with one of a single scene", peer)
    compare_growth()


tune()
with tempfile.TemporaryDirectory() as temporary:
    os.environ["AOE_TUI_HOME"] = temporary
    measure(Home(), Path(temporary))
