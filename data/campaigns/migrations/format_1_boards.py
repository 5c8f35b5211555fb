"""Turning a game's board of format 1 into one of format 2.

A board is told by its fields, since each game has its own.
"""

from aoe_tui.core.stored import Json

_TARGET_FIELDS = ("resists_with", "resistance", "hp_taken", "took_effect")


def convert_board(board: Json, roster: Json) -> Json:
    """Return a board in format 2. It and the roster have all of their fields filled in."""
    if "chained" in board:
        return _with_cards(board, roster)
    if not board:
        return {"habits": {}}
    if "scenario" in board:
        board = {**board, "clash": None, "habits": {}, "missed_clues": {}}
    if board.get("casting"):
        return {**board, "casting": _with_targets(board["casting"])}
    return board


def _with_cards(board: Json, roster: Json) -> Json:
    """Give each dead enemy its card. They are all of this session, whose end removes them."""
    cards = {}
    captured_earlier = []
    for key, who in roster.items():
        if who["condition"] != "dead":
            continue
        if who["kind"] == "enemy":
            cards[key] = who["name"]
        elif who["kind"] == "boss":
            captured_earlier.append(who["id"])
    return {**board, "cards": cards, "captured_earlier": sorted(captured_earlier)}


def _with_targets(old: Json) -> Json:
    """Turn a casting's one target, if it had one, into a list."""
    casting = dict(old)
    who = casting.pop("target")
    target = {field: casting.pop(field) for field in _TARGET_FIELDS}
    target |= {
        "statuses_given": [],
        "boosts": {},
        "is_boosted": False,
        "power": 0,
        "protection": None,
        "was_hurt": target["hp_taken"] > 0,
        "reached_zero": False,
        "is_final": False,
    }
    casting["damage_key"] = None  # Its damage is a plain number, and so comes out the same again.
    casting["took_effect"] = target["took_effect"]
    casting["targets"] = [] if who is None else [{"who": who, **target}]
    return casting
