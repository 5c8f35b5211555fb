"""What the GM is told of each character and scenario that an import adds."""

from aoe_tui.core.game import Game
from aoe_tui.core.messages import Message, label, message
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.scenario import Block, Scenario
from aoe_tui.core.sheets.common_fields import HP, KIND, MAX_HP
from data.exchange.fitting import FittedSheet


def describe_newcomer(
    game: Game, who: Character, sheet: FittedSheet | None, *, joins: bool
) -> list[Message]:
    """Return a line about them, and one for each note. `sheet` is that of any record."""
    traits = _traits(game, who)
    if joins:
        traits.append(message("exchange.joins"))
    notes = sheet.notes + _defaults(who, sheet) if sheet else []
    if who.extras:
        notes.append(message("exchange.kept", labels=list(who.extras)))
    details = [message("exchange.detail", text=note) for note in notes]
    return [message("exchange.newcomer", who=who, traits=traits), *details]


def describe_scenario(scenario: Scenario) -> list[Message]:
    """Return its title, its scenes and what it has to share, by which a mistyped mark shows."""
    titles = [scene.title for scene in scenario.scenes]
    details = [message("scenario-file.no-scenes")]
    if titles:
        details = [message("scenario-file.scenes", count=len(titles), titles=titles)]
    if marks := [_mark(title, blocks) for title, blocks in scenario.marks.items()]:
        details.append(message("scenario-file.marks", titles=marks))
    lines = [message("exchange.detail", text=detail) for detail in details]
    return [message("scenario-file.summary", title=scenario.title), *lines]


def _mark(title: str, blocks: list[Block]) -> Message | str:
    """Return a mark's title, with whom it is for if it is private."""
    if names := list(dict.fromkeys(name for block in blocks for name in block.to)):
        return message("scenario-file.private", title=title, to=names)
    if any(block.is_private for block in blocks):
        return message("scenario-file.unaddressed", title=title)
    return title


def _traits(game: Game, who: Character) -> list[Message]:
    """Return what the report says of a newcomer after their name."""
    traits = [label("kind", who.kind), message("exchange.hp", hp=who.hp, most=who.max_hp)]
    entry_count = sum(len(collection.of(who)) for collection in game.collections)
    if entry_count:
        traits.append(message("exchange.things", count=entry_count))
    if who.palette:
        traits.append(message("extras.lines", count=len(who.palette)))
    if who.hidden:
        traits.append(message("exchange.hidden"))
    if who.template:
        traits.append(message("exchange.bestiary"))
    return traits


def _defaults(who: Character, sheet: FittedSheet) -> list[Message]:
    """Return a note for each default that stands in for a newcomer's kind or HP."""
    given = sheet.values
    notes = []
    if KIND.key not in given:
        notes.append(message("exchange.no-kind", kind=label("kind", who.kind)))
    if HP.key not in given and MAX_HP.key not in given:
        notes.append(message("exchange.no-hp", hp=who.hp, most=who.max_hp))
    elif MAX_HP.key not in given and who.hp == 0:
        notes.append(message("exchange.no-maximum", most=who.max_hp))
    return notes
