"""What a verb's key starts with while an encounter is selected, on any screen."""

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.model.state import Encounter
from aoe_tui.core.verbs.fight import ENCOUNTER


def encounter_command(verb: Verb, encounter: Encounter) -> Command:
    """Return a verb's command for an encounter. Any verb that takes one gets it."""
    for argument in verb.arguments:
        if argument.key == ENCOUNTER.key:
            return Command(verb.name, {argument.key: argument.read(encounter.name)})
    if verb.name == "join":
        return Command(verb.name, {"names": (encounter.name,)})
    if verb.name == "set":
        return Command("encounter", {"name": encounter.name})
    if verb.name == "remove":
        return Command("encounter", {"name": encounter.name, "drop": True})
    return Command(verb.name)
