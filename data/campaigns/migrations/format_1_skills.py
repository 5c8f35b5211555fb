"""Adding to the records of format 1 what timed skills, amounts and offers have brought.

Each new field gets the value that leaves the record working as it did.
"""

from aoe_tui.core.stored import Json

_EFFECTS: Json = {
    "name": "",
    "if": "",
    "on": None,
    "deals": 0,
    "turns": None,
    "release": 0,
    "summon": None,
    "becomes": None,
    "power": 0,
    "protection": 0,
    "pierce": False,
}
_ABILITY: Json = {
    **_EFFECTS,
    "when": None,
    "passive": False,
    "for": [],
    "hits": 1,
    "cover": False,
    "reroll": False,
    "uses": None,
    "per": "session",
    "used": 0,
}

NEW_FIELDS: dict[str, Json] = {
    "State": {"pending": None, "definitions": []},
    "Character": {"status_uses": {}, "hp_dice": None},
    "Boost": {"turns": None, "source": ""},
    "Fight": {"postponed": [], "waves": [], "summoned": []},
    "Encounter": {"then": None},
    "Effects": _EFFECTS,
    "Skill": _ABILITY,
    "Item": _ABILITY,
}
"""The new fields of each record, by its name in `format_1_records.json`."""


def convert_attack(old: Json) -> Json:
    """Return an open attack in format 2.

    Format 1 did not keep who had answered, or with what, so a reroll can meet only those to come.
    """
    attack = dict(old)
    strike = dict(attack["strike"])
    del strike["verdict"]  # It is in the log, and nothing read it here.
    riders = [{**effects, "holder": strike["by"]} for effects in strike["effects"]]
    for rider in riders:
        del rider["text"]  # It was always empty.
    damage = attack.pop("damage")
    return {
        **attack,
        "strike": {**strike, "effects": riders},
        "targets": attack["waiting"],
        "words": {},
        "overrides": {"power": 0, "protection": 0, "damage": damage},
        "hits_left": 0,
        "evasions": [],
        "struck": [],
        "dealt": 0,
        "earlier_outcomes": [],
        "earlier_critical": False,
    }
