"""Checking a game as it is loaded, so that a mistake in it shows then, and not in mid-fight."""

from collections.abc import Iterator
from importlib.resources import files

from msgspec import inspect

from aoe_tui.core.catalogues import LANGUAGES, templates_of
from aoe_tui.core.events.registry import event_types
from aoe_tui.core.game import Game
from aoe_tui.core.stored import FrozenStored, Stored
from aoe_tui.core.verbs.registry import grammar_of


class InvalidGame(Exception):
    """Says what a game's author has to mend."""


def validate_game(game: object, name: str) -> None:
    """Raise an error unless this is a game that can be played under this name."""
    if not isinstance(game, Game):
        raise InvalidGame("it is no subclass of aoe_tui.api.Game")
    if game.name != name:
        raise InvalidGame(f"its name is {game.name}, and its entry point's is {name}")
    if "en" not in game.titles:
        raise InvalidGame("it has no English title")
    for record in (game.sheet, game.board):
        if not issubclass(record, Stored | FrozenStored):
            raise InvalidGame(f"{record.__name__} is no subclass of aoe_tui.api.Stored")
        inspect.type_info(record)
        record()
    if game.main_verb not in grammar_of(game):
        raise InvalidGame(f"it has no verb {game.main_verb}, which is its main_verb")
    if not files(game.package).joinpath("demo.txt").is_file():
        raise InvalidGame("it has no demo.txt")
    for language in LANGUAGES:
        templates = templates_of(game.package, language)
        if missing := sorted({key for key in _needed_keys(game) if key not in templates}):
            raise InvalidGame(f"its {language} catalogue lacks {', '.join(missing)}")


def _needed_keys(game: Game) -> Iterator[str]:
    """Yield the catalogue keys of the game's verbs, arguments and events."""
    yield from event_types(game.package)
    for verb in grammar_of(game).values():
        if verb.odds_measure:
            yield f"chance.{verb.name}"
        for entry in (f"verb.{verb.name}", *(argument.entry for argument in verb.arguments)):
            yield f"{entry}.label"
            yield f"{entry}.about"
