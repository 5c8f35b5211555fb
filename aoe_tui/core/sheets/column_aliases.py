"""What spreadsheets and other tools call a sheet's fields, as listed in each `columns.toml`."""

from functools import cache

from aoe_tui.core.catalogues import locales_folder


@cache
def column_aliases(package: str, section: str) -> dict[str, list[str]]:
    """Return the names for each key of a section: the core's, then those of the game's package.

    The result is cached, so callers must not change it.
    """
    merged: dict[str, list[str]] = {}
    for source in ("aoe_tui.core", package):
        path = locales_folder(source) / "columns.toml"
        if not path.is_file():
            continue
        import tomllib  # It would slow every start.

        sections = tomllib.loads(path.read_text(encoding="utf-8"))
        for key, names in sections.get(section, {}).items():
            merged.setdefault(key, []).extend(names)
    return merged
