"""Choosing the language from the environment."""

from collections.abc import Mapping

from aoe_tui.core.catalogues import Language


def language_of(environment: Mapping[str, str]) -> Language:
    """Return the language that `AOE_TUI_LANG` asks for, or else the locale."""
    for name in ("AOE_TUI_LANG", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := environment.get(name):
            return "ja" if value.lower().startswith("ja") else "en"
    return "en"
