"""What has changed on an Act of Everything sheet since format 1.

- A tie to another character was their name. It is now a reference, with their id.
- `type` and `converges` are null until the GM gives them. Format 1 stored N and false just as it
  stored nothing, so those become null.
- An heir's speed follows their orders, and a new heir sits out the session.
"""

from typing import Any

from aoe_tui.core.stored import Json

_TIE_LISTS = ("bonds", "gifts_due", "bonded")
_LONE_TIES = ("obeys", "heir", "forebear")
_OLD_DEFAULTS = {"type": "N", "converges": False}
_ORDERS = ("ESP", "AI", "SF", "DI", "MW", "SD", "JC", "ET", "GN")
"""In the order of their numbers, from 1."""


class AoeSheets:
    """Converts the sheets of one state, once their defaults have been filled in."""

    def __init__(self, everyone: Json, masks: list[Json], fight: Json | None) -> None:
        self._fought = fight["members"] if fight else []
        self._by_name: dict[str, Json] = {}
        for mask in masks:
            if mask["path"][2:] == ["name"]:  # A tie may be older than a secret change of name.
                self._by_name[mask["before"]] = everyone[mask["path"][1]]
        for who in everyone.values():
            self._by_name[who["name"]] = who

    @staticmethod
    def depends_on_others(who: Json) -> bool:
        """Return whether someone has a tie, whose conversion depends on who else there is."""
        sheet = who["sheet"]
        if sheet["bonds"] or sheet["gifts_due"] or sheet["tonight"]["bonded"]:
            return True
        return bool(sheet["obeys"] or sheet["heir"] or sheet["forebear"])

    def character(self, who: Json) -> Json:
        """Return a character with their sheet converted."""
        sheet = self._value("sheet", who["sheet"])
        if sheet["forebear"]:
            sheet["tonight"]["sits_out"] = self._sits_out(who)
            if sheet["speed"] == sum(_ORDERS.index(order) + 1 for order in sheet["orders"]):
                sheet["speed"] = None  # `inherit` wrote it there unasked.
        return {**who, "sheet": sheet}

    def mask(self, mask: Json) -> Json:
        """Return a mask with the value that the players know converted."""
        path = mask["path"][2:]
        if "before" not in mask:
            return mask
        if not path:
            return {**mask, "before": self.character(mask["before"])}
        if path[0] == "sheet":
            return {**mask, "before": self._value(path[-1], mask["before"])}
        return mask

    def _value(self, key: str, old: Any) -> Any:
        """Convert a sheet, or the part of one that is under this key."""
        if key in ("sheet", "tonight"):
            new = {name: self._value(name, value) for name, value in old.items()}
            if key == "tonight":
                new["sits_out"] = False
                new["on_offer"] = []
                new["closing"] = False
            return new
        if key in _TIE_LISTS:
            return self._ties(old)
        if key in _LONE_TIES and old is not None:
            return self._tie(old)
        if key in _OLD_DEFAULTS and old == _OLD_DEFAULTS[key]:
            return None
        return old

    def _ties(self, names: list[str]) -> list[Json]:
        """Return a tie for each name, and only one to someone who is there under two."""
        ties = []
        for tie in map(self._tie, names):
            if tie not in ties:
                ties.append(tie)
        return ties

    def _tie(self, name: str) -> Json:
        """Return a tie to the character of this name. A name that nobody has gets the id 0."""
        who = self._by_name.get(name)
        if who is None:
            return {"type": "who", "id": 0, "name": name, "seen": "foe"}
        seen = "foe" if who["met"] else "unseen"
        if who["hidden"] or who["template"]:
            seen = "unseen"
        elif who["kind"] in ("pc", "ally"):
            seen = "party"
        return {"type": "who", "id": who["id"], "name": who["name"], "seen": seen}

    def _sits_out(self, heir: Json) -> bool:
        """Return whether an heir was made in the session of the loss, and shows no sign of play."""
        sheet = heir["sheet"]
        forebear = self._by_name.get(sheet["forebear"])
        if forebear is None or forebear["sheet"]["departed"]:
            return False
        has_played = sheet["sessions"] or any(sheet["tonight"].values())
        return not has_played and heir["id"] not in self._fought
