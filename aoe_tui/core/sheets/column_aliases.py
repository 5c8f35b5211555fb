"""What spreadsheets and other tools call a sheet's fields. The names are in each `columns.toml`."""

import tomllib
from functools import cache
from importlib.resources import files


@cache
def column_aliases(package: str, section: str) -> dict[str, list[str]]:
    """The core's names, then the game's. Callers do not change it."""
    merged: dict[str, list[str]] = {}
    for source in (files(each) / "locales" / "columns.toml" for each in ("aoe_tui.core", package)):
        table = tomllib.loads(source.read_text(encoding="utf-8")) if source.is_file() else {}
        for key, names in table.get(section, {}).items():
            merged.setdefault(key, []).extend(names)
    return merged
