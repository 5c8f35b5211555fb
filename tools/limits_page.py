"""The page of limits, made from the constants that enforce them."""

from collections.abc import Iterator

from aoe_tui.core.dice import limits as dice
from aoe_tui.core.dice.random_tables import MAX_RESULTS
from aoe_tui.core.dice.resolver import MAX_DICE_PER_ACTION
from aoe_tui.core.grammar import expression_types, parse, value_types
from aoe_tui.core.rules.copies import MAX_CHARACTERS
from aoe_tui.core.rules.skills import moments
from aoe_tui.core.rules.skills.words import MAX_HITS
from aoe_tui.core.rules.statuses import MAX_TURNS
from aoe_tui.core.verbs.define import MAX_DEFINITIONS
from aoe_tui.core.verbs.extras import MAX_EXTRAS
from aoe_tui.core.verbs.roster import MAX_COPIES
from aoe_tui.core.verbs.story import prepared_lines, scenarios
from aoe_tui.games.aoe.character.orders import MAX_RD
from aoe_tui.odds import branching, distribution, forecast_verbs, formulas, options
from aoe_tui.players.seat import words as seat_words
from aoe_tui.scenario import reading
from aoe_tui.session import user_files
from aoe_tui.session.table import MAX_TIMES
from aoe_tui.web.limits import DEFAULT_LIMITS as SERVER
from aoe_tui.web.limits import Rate
from data.campaigns import backup_file
from data.exchange import plan
from data.exchange.formats import archive, roster, workbook

_MB = 1_000_000


def _rate(rate: Rate) -> str:
    return f"{rate.burst:,} at once, and then {rate.per_second} a second"


_LIMITS: dict[str, dict[str, float | str]] = {
    "Commands and campaigns": {
        "characters in a line; for `table`, only in a script": parse.MAX_LINE_LENGTH,
        "characters in a name": value_types.MAX_NAME_LENGTH,
        "a typed number, above or below 0": value_types.MAX_NUMBER,
        "RD of an order": MAX_RD,
        "RD of a check with no character": 3 * MAX_RD,
        "copies in one `add` or encounter entry": MAX_COPIES,
        "people in a campaign, bestiary entries included; in one import": MAX_CHARACTERS,
        "lines in a chat palette; extra values on a sheet": MAX_EXTRAS,
        "actions in one `undo` or `redo`, which can be repeated": MAX_TIMES,
        "MB of one file in a backup, unpacked": backup_file.MAX_FILE_BYTES // _MB,
    },
    "Skills": {
        "characters in an amount or a condition": expression_types.MAX_LENGTH,
        "hits of one attack": MAX_HITS,
        "turns of a boost": MAX_TURNS,
        "timed skills that one action sets off": moments.MAX_FIRINGS,
        "timed skills that set each other off in a row": moments.MAX_DEPTH,
        "statuses of your own": MAX_DEFINITIONS,
    },
    "Scenarios": {
        "characters in a scenario": reading.MAX_LENGTH,
        "its lines that prepare": prepared_lines.MAX_LINES,
        "scenarios in a campaign": scenarios.MAX_SCENARIOS,
    },
    "Dice": {
        "dice in a roll, with all repeats, rerolls and explosions": dice.MAX_DICE,
        "dice in an action": MAX_DICE_PER_ACTION,
        "sides on a die": dice.MAX_SIDES,
        "sides in a tally": dice.MAX_TALLIED_SIDES,
        "repeats": dice.MAX_REPEATS,
        "items of a choice": dice.MAX_ITEMS,
        "any number in the arithmetic, above or below 0": dice.MAX_VALUE,
        "nested brackets and signs; nested references": dice.MAX_DEPTH,
        "characters in a roll without its comment; in a line of changes": (
            dice.MAX_EXPRESSION_LENGTH
        ),
        "characters in a choice; in a roll with all that its references stand for": (
            dice.MAX_TEXT_LENGTH
        ),
        "results in a table": MAX_RESULTS,
    },
    "Odds": {
        "ways that a line can go": branching.MAX_BRANCHES,
        "span of a roll's totals": distribution.MAX_WIDTH,
        "pairs of values that a formula such as `1d1000*1d1000` combines": formulas.MAX_PAIRS,
        "ways to spend, where advice has to try every one": options.MAX_WAYS,
        "runs of a forecast": forecast_verbs.MAX_RUNS,
    },
    "Import and export": {
        "MB of a file, with a room's images": user_files.MAX_FILE_BYTES // _MB,
        "MB of XML or of a roster's text, unpacked": archive.MAX_BYTES // _MB,
        "tags in that XML, which may have no entities": archive.MAX_TAGS,
        "files in a zip, stored or deflated": archive.MAX_ENTRIES,
        "sheets in a workbook": workbook.MAX_SHEETS,
        "rows in a roster": roster.MAX_ROWS,
        "cells in a roster": roster.MAX_CELLS,
        "sheets, skills, items, extras and palette lines in an import": plan.MAX_COMMANDS,
        "characters in a cell exported to XLSX": workbook.MAX_CELL_LENGTH,
    },
    "Seats": {
        "characters in a line of `run --as`": seat_words.MAX_LINE_LENGTH,
        "characters in a line or a box on the page": SERVER.line_characters,
        "bytes in a post": SERVER.body_bytes,
        "requests of one link": _rate(SERVER.requests),
        "its actions": _rate(SERVER.actions),
        "bytes that it adds to the log": _rate(SERVER.logged_bytes),
        "seconds of work on its odds": _rate(SERVER.thinking_seconds),
        "seconds for one question about the odds": SERVER.odds_seconds,
        "its connections": SERVER.connections,
        "its open pages; past this, the oldest makes way": SERVER.streams,
        "entries that its log goes back": SERVER.log_entries,
        "connections that have shown no link yet": SERVER.strangers,
        "seconds to show one": SERVER.patience_seconds,
    },
}


def limits_page() -> Iterator[str]:
    """Yield the lines of the page."""
    yield "# Limits\n"
    yield "A line or a file that is past a limit is refused with that limit, and nothing changes."
    yield "A file's size is checked before it is parsed. The log has no limit."
    for title, limits in _LIMITS.items():
        yield f"\n## {title}\n\n| What | At most |\n|---|---|"
        for what, most in limits.items():
            text = most if isinstance(most, str) else f"{most:,}"
            yield f"| {what} | {text} |"
