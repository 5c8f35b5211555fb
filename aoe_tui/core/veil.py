"""Keeping what a secret action put on a sheet from the players, until the action is revealed."""

from collections.abc import Container

from aoe_tui.core.character import Character
from aoe_tui.core.game import Game
from aoe_tui.core.state import State


def _held(game: Game, who: Character) -> set[str]:
    shelved = {f"{shelf.name}:{thing.name}" for shelf in game.shelves for thing in shelf.of(who)}
    return shelved | {f"status:{name}" for name in who.statuses} | {f"extra:{name}" for name in who.extras}


def draw_veil(game: Game, before: State | None, after: State, action: int) -> None:
    """`before` is given if the action was secret. What is gone from a sheet is veiled no more."""
    for who in after.characters.values():
        if before or who.veiled:
            held, was = _held(game, who), before and before.characters.get(who.id)
            new = dict.fromkeys(held - (_held(game, was) if was else set()), action) if before else {}
            who.veiled = {key: number for key, number in {**who.veiled, **new}.items() if key in held}


def strip_veiled(game: Game, who: Character, revealed: Container[int]) -> None:
    hidden = {key for key, action in who.veiled.items() if action not in revealed}
    who.statuses = {name: count for name, count in who.statuses.items() if f"status:{name}" not in hidden}
    who.extras = {name: value for name, value in who.extras.items() if f"extra:{name}" not in hidden}
    for shelf in game.shelves:
        shelf.of(who)[:] = [thing for thing in shelf.of(who) if f"{shelf.name}:{thing.name}" not in hidden]


def veiled_names(state: State) -> dict[str, int]:
    """What the party holds without the players knowing, each with the action that gave it."""
    party = (who for who in state.roster if who.side == "party")
    return {key.partition(":")[2]: action for who in party for key, action in who.veiled.items()}
