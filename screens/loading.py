"""What the app loads before its first frame, and what it loads just after."""

import sys
from importlib import import_module
from types import ModuleType

_SWITCHED_OFF = ("textual.command", "textual.widgets._toast")
_FOR_THE_FIRST_KEYS = ("widgets.line_input", "aoe_tui.session.record")
"""The first frame needs none of these modules, but any form and any action do."""


class _UnusedModule(ModuleType):
    """Stands in for a module whose classes are imported by name, and then never used."""

    def __getattr__(self, name: str) -> type:
        if name.startswith("_"):
            raise AttributeError(name)
        return type(name, (), {})


def import_textual() -> None:
    """Import Textual without the parts that the app never uses. They can still be imported later.

    OpenSSL is optional to asyncio. Textual imports its command palette and its toasts, with many
    kinds of widget, even for an app that has switched them off, and has no setting to prevent that.
    """
    stand_ins: dict[str, ModuleType | None] = {"ssl": None}  # None makes importing it fail.
    stand_ins |= {name: _UnusedModule(name) for name in _SWITCHED_OFF}
    absent = stand_ins.keys() - sys.modules.keys()
    for name in absent:
        sys.modules[name] = stand_ins[name]  # type: ignore[assignment]
    import_module("textual.app")
    for name in absent:
        del sys.modules[name]


def import_for_the_first_keys() -> None:
    """Load what the first frame did without, while the GM is still reading it."""
    for name in _FOR_THE_FIRST_KEYS:
        import_module(name)
