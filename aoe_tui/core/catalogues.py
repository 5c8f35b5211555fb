"""Loading the catalogues: TOML files of templates, in the `locales` folder of a package."""

import re
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Literal, TypeAlias, get_args

from aoe_tui.core.toml_cache import parse_cached

Language: TypeAlias = Literal["en", "ja"]
LANGUAGES: tuple[Language, ...] = get_args(Language)

_SHARED_PACKAGES = ("aoe_tui.core", "aoe_tui.i18n")
_GLOSSARY_TERM = re.compile(r"\{#([a-z-]+)\}")


@cache
def templates_of(game_package: str | None, language: Language) -> dict[str, str]:
    """Return every template by its key.

    A game's templates override the shared ones. They are in English if the game lacks the language.
    Each `{#skill}` in them is replaced by the template `glossary.skill`.
    """
    templates: dict[str, str] = {}
    for package in _SHARED_PACKAGES:
        templates |= catalogue(package, language)
    if game_package:
        templates |= catalogue(game_package, language) or catalogue(game_package, "en")
    for key, template in templates.items():
        if "{#" in template:
            templates[key] = with_terms(template, templates)
    return templates


def with_terms(text: str, templates: Mapping[str, str]) -> str:
    """Return a text with each term such as `{#skill}` replaced from these templates' glossary."""
    return _GLOSSARY_TERM.sub(lambda match: templates[f"glossary.{match[1]}"], text)


@cache
def catalogue(package: str, language: Language) -> dict[str, str]:
    """Return one package's templates, from each of its files whose name ends like `en.toml`."""
    texts = []
    for file in sorted(locales_folder(package).iterdir(), key=str):
        if file.name.endswith(f"{language}.toml"):
            texts.append(file.read_bytes())
    templates: dict[str, str] = {}
    for table in parse_cached(f"{package}.{language}", texts):
        _flatten_into(templates, table)
    return templates


def locales_folder(package: str) -> Path:
    """Return a package's `locales` folder, without `importlib.resources`, which is slow to load."""
    return Path(import_module(package).__path__[0], "locales")


def _flatten_into(templates: dict[str, str], table: Mapping[str, Any], prefix: str = "") -> None:
    """Add each template of nested TOML tables under its dotted key."""
    for key, value in table.items():
        if isinstance(value, dict):
            _flatten_into(templates, value, f"{prefix}{key}.")
        else:
            templates[prefix + key] = value
