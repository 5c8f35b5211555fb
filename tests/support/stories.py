"""A small invented scenario whose secrets can be varied, and tables that play it."""

from aoe_tui.logs.formats import export_log
from aoe_tui.scenario.commands import save_command
from tests.support.tables import table_with

SCENARIO = """\
# {title}

{gm} overview.

## Quay

> The tide is red.
>
> Nobody looks.

{gm} notes. %% {gm} comment %%

> A bell rings in [[{gm} page|the chapel]].

### Handout: Tide table

High water at two.

### Handout: Letter to=Rin

{letter}

### Handout: {other_title} to={other_to}

{other}

## Clinic

> It smells of iodine.

> [!note] {gm} callout

### NPC: Shirase

> A stooped man.

{gm} motive.

### NPC: {stranger}

> {gm} face.

### Clue: Ledger{low}

Six were discharged.

### Clue: Ledger{high}

{deep}

### Clue: {unearned}{beyond}

{gm} answer.

{ahead}
"""

PLAIN = {
    "title": "Red Tide",
    "gm": "Hush",
    "letter": "Do not give blood.",
    "other_title": "Map",
    "other_to": "Mei",
    "other": "A cross by the pump.",
    "stranger": "Sniper",
    "low": 5,
    "high": 70,
    "beyond": 80,
    "deep": "They went to the pump.",
    "unearned": "Safe",
    "ahead": "## Cistern\n\n> Something breathes.",
}
_TARGETS = ("low", "high", "beyond")


def story_table(*lines, game="aoe", **changes):
    """Return a table of Rin, Mei and Goro that has imported the scenario, and played some lines."""
    sheet = "hp=12 orders=ESP,AI,DI" if game == "aoe" else "hp=12"
    table = table_with(*(f"add {name} {sheet}" for name in ("Rin", "Mei", "Goro")), game=game)
    parts = PLAIN | changes
    has_targets = "vs" in table.grammar["check"].keys
    parts |= {key: f" vs={parts[key]}" if has_targets else "" for key in _TARGETS}
    table.do(save_command(SCENARIO.format(**parts), "Untitled"))
    for line in lines:
        table.run(line)
    return table


def log_of(table, file_format="text", *, players=True, **options):
    """Return every session of the players' log, or of the GM's."""
    return export_log(table, "Saga", file_format, "all", players=players, **options)
