"""Odds from playing a line with the real roller, once for every way that its dice can fall."""

from collections import Counter
from math import prod

from aoe_tui.core.context import ActionContext
from aoe_tui.core.dice.resolver import Resolver
from aoe_tui.core.execute import execute, load_state


class TooManyFalls(Exception):
    pass


def every_fall(play, limit=100_000):
    """Call `play` with a resolver for each way that it can roll. Yield the chance and its value."""
    waiting = [[]]
    for _ in range(limit):
        faces = waiting.pop()
        sides_so_far = []

        def roll(sides, faces=faces, sides_so_far=sides_so_far):
            if len(sides_so_far) == len(faces):
                waiting.extend([*faces, face] for face in range(2, sides + 1))
                faces.append(1)
            sides_so_far.append(sides)
            return faces[len(sides_so_far) - 1]

        value = play(Resolver(roll))
        yield 1 / prod(sides_so_far), value
        if not waiting:
            return
    raise TooManyFalls


def attack_by_enumeration(table, line, names, limit=100_000):
    """Return the means of an attack over every way that its dice can fall."""
    return _attack_means(table, line, names, lambda play: every_fall(play, limit))


def attack_by_sampling(table, line, names, random, runs):
    """Return the means of an attack over so many random rolls."""

    def falls(play):
        for _ in range(runs):
            yield 1 / runs, play(Resolver(lambda sides: random.randint(1, sides)))

    return _attack_means(table, line, names, falls)


def _attack_means(table, line, names, falls):
    """Return each target's chance to be hit, mean damage and chance to drop, read from results."""
    command = table.read(line)
    ids = {name: table.who(name).id for name in names}

    def play(resolver):
        ctx = ActionContext(table.game, load_state(table.game, table.store.head.state), resolver)
        return ctx.state, execute(ctx, command, start_turns=False)["targets"]

    means = {name: Counter() for name in names}
    for chance, (state, results) in falls(play):
        for name in names:
            own = [one for one in results if one.get("covered", one["target"]) == name]
            damage = sum(one["damage"] for one in own if "covered" not in one)
            means[name]["chance"] += chance * any(one["hit"] for one in own)
            means[name]["damage"] += chance * damage
            means[name]["drop"] += chance * (not state.characters[ids[name]].up)
    return means
