"""What a campaign holds, as plain data that does not depend on how a release words or stores it.

Each `NAME.json` here has these values for `NAME.zip`, as the release that wrote it gave them:

    log      each entry's number, session, time, marks, seat, dice and result
    start    every value of the table, the scenario, the fight, and the sheets, also as players
             know them
    probes   lines to play on a fresh copy, each with its result and the values that it changes
    players  words that the players' log must have, and words that it must not
"""

import json

from aoe_tui.core.context import trial_context
from aoe_tui.core.execute import execute
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.rules.story import current_story
from aoe_tui.core.stored import to_json
from aoe_tui.logs.formats import export_log
from aoe_tui.session.masks import players_view

GONE = "(gone)"
"""Stands for a value that is no longer there, such as a field of someone who was removed."""


def flattened(value, prefix=""):
    """Turn nested dictionaries into one with dotted keys."""
    if not (isinstance(value, dict) and value):
        return {prefix: value}
    flat = {}
    for key, inner in value.items():
        flat |= flattened(inner, f"{prefix}.{key}" if prefix else key)
    return flat


def values_of(table):
    """Return all that `show` gives, for the GM and for the players, under dotted keys."""

    def show(state, what):
        return to_json(execute(trial_context(table.game, state), Command("show", {"what": what})))

    known = players_view(table.game, table.state).state
    party = [who for who in known.roster if who.side == "party" and not who.hidden]
    story = {"scenario": show(table.state, "scenario")} if current_story(table) else {}
    return flattened(
        {
            **story,
            "table": show(table.state, "table"),
            "fight": show(table.state, "fight"),
            "sheet": {who.name: show(table.state, who.name) for who in table.state.everyone},
            "players": {who.name: show(known, who.name) for who in party},
        }
    )


def log_of(table):
    """Return the GM's log without its wording and its lines."""
    entries = json.loads(export_log(table, "", "json", "all", players=False))
    kept = ("action", "session", "time", "undone", "amended", "secret", "by", "dice", "result")
    return [
        {key: entry[key] for key in kept if key in entry} for entry in entries if "action" in entry
    ]
