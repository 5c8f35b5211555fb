"""Pin the current format: write played campaigns of each game, and their known values.

Run `python -m tests.data.campaigns.released.write` once, on the commit that releases a format.
"""

import json
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random

from aoe_tui.core.messages import Refusal
from aoe_tui.games.registry import GAMES
from aoe_tui.session.history import MemoryStore
from aoe_tui.session.table import Table
from data.campaigns.demo import create_demo
from data.campaigns.home import Home
from data.campaigns.storage import FORMAT
from tests.data.campaigns.released.known_values import GONE, log_of, values_of
from tests.support.seats import seat_of
from tests.support.stories import story_table
from tests.support.tables import random_line

FOLDER = Path(__file__).parent
RANDOM_ENTRIES = 400

NEW_PC = {
    "aoe": "orders=ESP,AI,DI rd=ESP:3 exp=55",
    "psychic": "will=60",
    "verse": "",
    "noisyblue": "",
}
OPEN_ATTACK = {
    "aoe": "attack Brute Kit declare dice=2,3",
    "psychic": "attack Brute Kit declare mod=90 dice=20",
}
ANSWER = {"aoe": "defend Kit dice=1,2", "psychic": "defend Kit dice=99"}
SECRET_EDITS = {
    "aoe": ("attack=7", "title=HIDDENtitle"),
    "psychic": ("pk=7", "weak=fire"),
    "verse": ("protection=7", "mech=HIDDENmech"),
    "noisyblue": ("mp=7", "stats=HIDDENstat:3"),
}

# `{name}` is the number of the line that starts with `name:`. Kit keeps the default HP, 10 of 10.
LAST_SESSION = """
session next force
add Kit {new_pc}
add Brute kind=boss hp=60
add Wisp kind=enemy hp=4 template
skill Wisp Glow text=HIDDENglow
set Wisp max-hp=6 hp=6
add Shade kind=enemy template
set Shade template=no
set Shade template
add Spare kind=enemy template
encounter Marsh Wisp:2,Spare
remove Spare
table Weather roll=1d6 rows=1-3:sun|4-6:rain
table Loot roll=d66 rows=11-36:銅貨|41-66:銀貨
table Omens roll=1d2 rows=1:crow|2:owl
table Weather roll=1d4 rows=1:sun|2-4:fog
table Loot drop
table Weather dice=3
skill Kit Trick
item Kit Rope count=2
item Kit Lamp
typo: note SHOWNtpyo
wound: damage Brute 5
dropped: damage Brute 20
edit: secret set Kit {first_edit}
amend {edit} secret set Kit {second_edit}
amend {dropped} drop
amend {wound} damage Brute 6
amend {wound} damage Brute 30
undo
secret damage Kit 3
secret skill Kit Trick text=HIDDENedit
secret item Kit Rope drop
gift: secret item Kit HIDDENgift
secret status Kit HIDDENcurse 3 custom
secret extra Kit HIDDENlabel 4
secret add HIDDENmole {new_pc}
secret note HIDDENnote
told: secret note SHOWNreveal
reveal {told}
untold: secret note HIDDENagain
reveal {untold}
undo
fight Kit Brute
join Marsh
initiative totals=Brute:900
{open_attack}
note HIDDENundone
damage Brute 2
undo 2
"""
PROBES = [
    ["redo", "redo", "undo 2"],
    ["amend {typo} note SHOWNtypo", "undo", "redo"],
    ["amend {wound} damage Brute 9", "undo"],
    ["reveal {edit}", "reveal {gift}", "undo"],
    ["table Weather dice=1", "table Omens dice=2", "add Wisp from=Wisp away", "damage Kit 1"],
]

# Invented skills. It ends at the second offer of one action, with a wave to come.
TIMED_SESSION = """
add Kit hp=40 {new_pc}
add Wisp kind=enemy template hp-dice=2d4
add Wraith kind=boss hp=30 template
add Brute kind=boss hp=20 template
define Burning when=turn-start deals=1d2 uses=3 per=fight
extra Kit Grit 2
skill Kit Drain when=dealt passive heal={{amount}}/2U
skill Kit Riposte when=damaged deals=1d4+{{Grit}} on=other gives=Burning:3 uses=5 per=round
skill Kit Rally when=damaged heal=1d4 if={{hp}}<{{max-hp}}
secret skill Kit HIDDENomen when=fight-end passive heal=1
skill Brute HIDDENcall when=fight-start passive summon=Wisp
skill Brute HIDDENrise when=down passive becomes=Wraith
encounter Second Wisp:2
encounter First Brute then=Second
typo: note SHOWNtpyo
fight Kit encounter=First
initiative totals=Kit:900
status Kit Burning 3
wound: damage Kit 9 by=Brute1
react Kit Riposte
decline
damage Kit 8 by=Brute1
react Kit Riposte
"""
TIMED_PROBES = [
    ["react Kit Rally dice=2", "undo", "redo"],
    ["undo", "decline", "undo 2"],
    ["amend {typo} note SHOWNtypo", "decline"],
    ["amend {wound} damage Kit 7 by=Brute1", "decline"],
    ["decline", "damage Brute1 99", "damage foes 99 dice=1,2,3,4", "end"],
]

# `NAME:` marks a line from that PC's seat. A game leaves out the verbs that it lacks.
STORY_SESSION = """
set party rolls=seat
scene next
share "Tide table"
share Letter
note first draft
Rin: say SHOWNspeech
scene next
share Shirase
undo
Mei: roll 2d6
redo
share Ledger
whisper Rin HIDDENwhisper
skill Rin Rally when=fight-start heal=1
skill Mei Rally when=fight-start heal=1
wrap-up
Goro: lastcheck
add Brute kind=boss hp=20
fight party Brute
Rin: decline
Goro: say Hurry
"""
STORY_PROBES = [
    ["react Mei Rally", "undo 2", "redo 2"],
    ["decline", "end", "share Map", "scene next", "undo 3"],
    ["decline", "edit-note 9 second draft", "amend 10 drop"],
]


def run_script(table, script, names):
    """Play a script's lines. Return `names` with the numbers of its named lines."""
    for line in script.strip().splitlines():
        name, _, rest = line.partition(": ")
        result = table.run((rest or name).format(**names)).result
        if rest:
            names[name] = result["action"]
    return names


def play(table, game):
    """Play at random and then the scripted last session. Return the numbers of its named lines."""
    random = Random(2)
    while table.store.head.count < RANDOM_ENTRIES:
        line = random_line(table, random, but=("amend", "reveal", "session"))
        recent = max(1, table.store.head.count - random.randrange(6))
        others = [
            f"secret {line}",
            f"amend {recent} {line}",
            f"reveal {recent}",
            "session next force",
        ]
        with suppress(Refusal):
            table.run(random.choices([line, *others], [80, 12, 3, 4, 1])[0])
    first_edit, second_edit = SECRET_EDITS[game]
    names = {"new_pc": NEW_PC[game], "first_edit": first_edit, "second_edit": second_edit}
    names["open_attack"] = OPEN_ATTACK.get(game, "pass")
    return run_script(table, LAST_SESSION, names)


def probe(campaign, lines):
    """Play lines on a copy, and return each with its result and the values that it changed."""
    table = Table(MemoryStore(campaign.head, campaign), 1)
    steps, before = [], values_of(table)
    for line in lines:
        result = table.run(line).result
        after = values_of(table)
        changed = {
            key: after.get(key, GONE)
            for key in before | after
            if before.get(key, GONE) != after.get(key, GONE)
        }
        steps.append({"line": line, "result": result, "changes": changed})
        before = after
    return steps


def back_and_forth(campaign):
    """Return the lines that undo everything, a few actions at a time, and then redo it all."""
    depth, number = 0, campaign.head.undo
    while number:
        depth, number = depth + 1, campaign.entry(number).previous
    tens = max(0, depth - 40) // 10
    ones = depth - 10 * tens
    steps = [1] * min(ones, 40) + [10] * tens + [1] * (ones - 40)
    return [*(f"undo {step}" for step in steps), f"redo {depth}"]


def write_values(path, campaign, probes, players):
    """Write the known values with a line for each entry and each step."""

    def lines(values):
        return "[\n" + ",\n".join(json.dumps(value, ensure_ascii=False) for value in values) + "\n]"

    table = Table(campaign)
    parts = {
        "players": json.dumps(players),
        "log": lines(log_of(table)),
        "start": json.dumps(values_of(table), ensure_ascii=False),
        "probes": "[" + ",".join(lines(probe(campaign, each)) for each in probes) + "]",
    }
    body = ",\n".join(f'"{key}": {text}' for key, text in parts.items())
    path.write_text(f"{{\n{body}\n}}\n", encoding="utf-8")


def pin(game):
    path = FOLDER / f"format-{FORMAT}-{game.name}-secrets.zip"
    if path.exists():
        return
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        with home.open(create_demo(home, game)) as campaign:
            table = Table(campaign, 1)
            names = play(table, game.name)
            probes = [[line.format(**names) for line in lines] for lines in PROBES]
            if table.state.attack:
                probes.append([ANSWER[game.name]])
            players = {"shown": ["SHOWNtpyo", "SHOWNreveal"], "hidden": ["HIDDEN"]}
            write_values(
                path.with_suffix(".json"), campaign, [*probes, back_and_forth(campaign)], players
            )
        home.back_up(campaign.name, path)


def pin_timed(game):
    """Save a campaign that waits at an offer, which the one with an open attack cannot."""
    path = FOLDER / f"format-{FORMAT}-{game.name}-timed.zip"
    if path.exists():
        return
    with tempfile.TemporaryDirectory() as home_folder:
        home = Home(Path(home_folder))
        home.create("Timed", game, [])
        with home.open("Timed") as campaign:
            names = run_script(Table(campaign, 1), TIMED_SESSION, {"new_pc": NEW_PC[game.name]})
            probes = [[line.format(**names) for line in lines] for lines in TIMED_PROBES]
            players = {"shown": ["SHOWNtpyo", "Riposte"], "hidden": ["HIDDEN"]}
            write_values(
                path.with_suffix(".json"), campaign, [*probes, back_and_forth(campaign)], players
            )
        home.back_up("Timed", path)


def pin_story(game):
    """Save a campaign in the middle of a scenario, in which players have acted from their seats."""
    path = FOLDER / f"format-{FORMAT}-{game.name}-story.zip"
    if path.exists():
        return
    table = story_table(game=game.name, gm="HIDDEN", letter="HIDDENletter")
    for line in STORY_SESSION.strip().splitlines():
        name, _, from_seat = line.partition(": ")
        if (from_seat or line).split()[0] not in table.grammar:
            continue
        if from_seat:
            seat_of(table, name).run(from_seat)
        else:
            table.run(line)
    with tempfile.TemporaryDirectory() as home_folder:
        home = Home(Path(home_folder))
        with home.open(home.create("Story", game, [])) as campaign:
            campaign.start(table.store.head, table.store.entries)
            players = {
                "shown": ["High water", "SHOWNspeech"],
                "hidden": ["HIDDENletter", "HIDDENwhisper"],
            }
            probes = [*STORY_PROBES, back_and_forth(campaign)]
            write_values(path.with_suffix(".json"), campaign, probes, players)
        home.back_up("Story", path)


if __name__ == "__main__":
    for each in GAMES.values():
        pin(each)
        pin_timed(each)
        pin_story(each)
