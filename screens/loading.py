"""What the app loads before its first frame, and what it loads just after."""

import sys
from importlib import import_module
from types import ModuleType

_FOR_THE_FIRST_KEYS = ("widgets.line_input", "aoe_tui.session.record")
"""The first frame needs none of these modules, but any form and any action do."""


class _UnusedModule(ModuleType):
    """Stands in for a module whose classes are imported by name, and then never used."""

    def __getattr__(self, name: str) -> type:
        if name.startswith("_"):
            raise AttributeError(name)
        return type(name, (), {})


def import_textual() -> None:
    """Import Textual without two parts that the app never uses. Either can still be imported later.

    OpenSSL is optional to asyncio. Textual imports its command palette, with six kinds of widget,
    even for an app that has switched it off, and has no setting to prevent that.
    """
    _import_without("asyncio", "ssl", None)  # None makes importing it fail.
    _import_without("textual.app", "textual.command", _UnusedModule("textual.command"))


def import_for_the_first_keys() -> None:
    """Load what the first frame did without, while the GM is still reading it."""
    for name in _FOR_THE_FIRST_KEYS:
        import_module(name)


def _import_without(name: str, unwanted: str, stand_in: ModuleType | None) -> None:
    if unwanted not in sys.modules:
        sys.modules[unwanted] = stand_in  # type: ignore[assignment]
        import_module(name)
        del sys.modules[unwanted]
