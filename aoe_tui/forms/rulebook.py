"""The rules that help explains, which are read only when it opens.

The core and each game keep them in `locales/rules/en.toml` and `ja.toml`. A game's entry takes the
place of the core's one with the same key:

    [convergence]
    name = "Convergence"    # Without a name, the key is that of a label, as in ["status.poison"].
    also = ["converge"]     # Other names that find it.
    section = "3.14-2"      # Where the book has it. The app's own rules have none.
    text = "One use turns 10 RD into 1D100."
    ruling = "..."          # What the app does where the book is unclear.

The text and the ruling can hold a term of the glossary, such as `{#skill}`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import msgspec

from aoe_tui.core.catalogues import LANGUAGES, Language, locales_folder, with_terms
from aoe_tui.core.context import View
from aoe_tui.core.game import Game
from aoe_tui.core.rules.skills.sentences import status_effect
from aoe_tui.i18n.translator import Translator


class _Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An entry as its file has it."""

    text: str
    name: str = ""
    also: tuple[str, ...] = ()
    section: str = ""
    ruling: str = ""


@dataclass(frozen=True)
class Rule:
    """A status, a kind of check or another rule, in the reader's language."""

    key: str
    name: str
    text: str
    source: str
    """Its section of the book, or else whose rule it is."""
    ruling: str = ""
    other_names: tuple[str, ...] = ()
    """What else finds it, in either language."""


def rules_of(view: View, language: Language) -> list[Rule]:
    """Return the table's own statuses, then the game's rules, then those that all games share."""
    translator = Translator(view.game, language)
    source = translator.text("rulebook.defined")
    rules = []
    for definition in view.state.definitions:
        text = translator(status_effect(view, definition.name))
        text = text or translator.text("rulebook.no-effect")
        rules.append(Rule(f"defined.{definition.name}", definition.name, text, source))
    return [*rules, *written_rules(view.game, language)]


@cache
def written_rules(game: Game, language: Language) -> Sequence[Rule]:
    """Return the rules that the game's files and the core's have."""
    translator = Translator(game, language)
    names: dict[str, list[str]] = {}
    for any_language in LANGUAGES:
        for key, entry in _entries(game, any_language).items():
            name = entry.name or Translator(game, any_language).text(key)
            names.setdefault(key, []).extend([name, *entry.also])
    rules = []
    for key, entry in _entries(game, language).items():
        source = translator.text("rulebook.app")
        if entry.section:
            source = translator.text("rulebook.section", section=entry.section)
        other_names = names[key]
        if not entry.name:
            other_names.append(key.rpartition(".")[2])  # The word that a command takes.
        rule = Rule(
            key,
            name=entry.name or translator.text(key),
            text=with_terms(entry.text, translator.templates),
            source=source,
            ruling=with_terms(entry.ruling, translator.templates),
            other_names=tuple(other_names),
        )
        rules.append(rule)
    return rules


def _entries(game: Game, language: Language) -> dict[str, _Entry]:
    """Return a game's entries, in English if it lacks the language, and then the core's others."""
    own = _read(game.package, language) or _read(game.package, "en")
    shared = _read("aoe_tui.core", language)
    return own | {key: entry for key, entry in shared.items() if key not in own}


@cache
def _read(package: str, language: Language) -> dict[str, _Entry]:
    file = locales_folder(package) / "rules" / f"{language}.toml"
    if not file.is_file():
        return {}
    import tomllib  # It would slow every start.

    return msgspec.convert(tomllib.loads(file.read_text(encoding="utf-8")), dict[str, _Entry])
