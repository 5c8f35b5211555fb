"""The command reference, made from the verbs' own declarations."""

from collections.abc import Iterator
from typing import Any

from aoe_tui.core.grammar.arguments import Argument, Grammar, Verb
from aoe_tui.core.grammar.common import AUTO, DICE, FORCE, WHY
from aoe_tui.core.messages import Message
from aoe_tui.i18n.translator import Translator

EVERYWHERE = (DICE, AUTO, FORCE, WHY)


def usage(verb: Verb) -> str:
    keys = [
        argument.key if argument.value_type.bare else f"{argument.key}="
        for argument in _own_keys(verb)
    ]
    return " ".join([opening(verb), *keys])


def opening(verb: Verb) -> str:
    """The verb and its bare words."""
    return " ".join([verb.name, *map(_slot, verb.slots)])


def markdown(translator: Translator, grammar: Grammar) -> Iterator[str]:
    yield from _table(translator, [*EVERYWHERE])
    for verb in grammar.values():
        yield f"\n### {verb.name}\n\n`{opening(verb)}`\n"
        yield translator(Message(f"verb.{verb.name}.about"))
        if own := [*verb.slots, *(argument for argument in _own_keys(verb) if not argument.prefix)]:
            yield ""
            yield from _table(translator, own)
        if prefixed := [f"`{argument.key}`" for argument in verb.arguments if argument.prefix]:
            yield f"\n{translator.text('reference.prefixed', words=prefixed)}"


def _own_keys(verb: Verb) -> list[Argument[Any]]:
    return [
        argument
        for argument in verb.keys.values()
        if argument.key not in (each.key for each in EVERYWHERE)
    ]


def _slot(argument: Argument[Any]) -> str:
    name = (
        argument.value_type.shape
        if argument.value_type.options
        else argument.key.upper() + "..." * (argument.place == "slots")
    )
    return name if argument.required else f"[{name}]"


def _table(translator: Translator, listed: list[Argument[Any]]) -> Iterator[str]:
    yield f"| {translator.text('reference.word')} | {translator.text('reference.meaning')} |\n|---|---|"
    for argument in listed:
        shape = argument.value_type.shape
        value = "" if not shape else f"[={shape}]" if argument.value_type.bare else f"={shape}"
        written = argument.key + value if argument.place == "key" else _slot(argument).strip("[]")
        escaped = written.replace("|", r"\|")
        yield f"| `{escaped}` | {translator(Message(f'{argument.entry}.about'))} |"
