"""Usage lines and the command reference, made from the verbs' own declarations."""

from collections.abc import Iterator, Sequence
from typing import Any

from aoe_tui.core.grammar.arguments import Argument
from aoe_tui.core.grammar.common import AUTO, DICE, FORCE, WHY
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.grammar.vocabulary import Grammar
from aoe_tui.core.messages import Message
from aoe_tui.i18n.translator import Translator

_COMMON_ARGUMENTS = (DICE, AUTO, FORCE, WHY)
"""The arguments that the reference lists once, and not under each verb."""
_COMMON_KEYS = {argument.key for argument in _COMMON_ARGUMENTS}


def usage(translator: Translator, verb: Verb) -> str:
    """Return one line that shows a verb, its slots and its own keys, as the reader types them.

    A defender's keys, which repeat the others, are left out.
    """
    if translator.language == "en":
        parts = [_verb_with_slots(verb)]
    else:
        parts = [_as_one_word(translator(verb.word))]
        for slot in verb.slots:
            name = _as_one_word(translator(slot.label))
            parts.append(f"<{name}>" if slot.required else f"[{name}]")
    for argument in _keyed_arguments(verb):
        if argument.prefix:
            continue
        key = _as_one_word(translator(argument.word))
        parts.append(key if argument.value_type.bare else f"{key}=")
    return " ".join(parts)


def own_arguments(verb: Verb) -> list[Argument[Any]]:
    """Return a verb's slots and then its keys, but for the common ones."""
    return verb.slots + _keyed_arguments(verb)


def _as_one_word(label: str) -> str:
    return label.replace(" ", "-")


def markdown(translator: Translator, grammar: Grammar) -> Iterator[str]:
    """Yield the reference as Markdown: the common arguments, and then a section for each verb."""
    yield from _argument_table(translator, _COMMON_ARGUMENTS)
    for verb in grammar.values():
        yield f"\n### {verb.name}\n\n`{_verb_with_slots(verb)}`\n"
        yield translator(Message(f"verb.{verb.name}.about"))
        unprefixed = [argument for argument in _keyed_arguments(verb) if not argument.prefix]
        if verb.slots or unprefixed:
            yield ""
            yield from _argument_table(translator, verb.slots + unprefixed)
        prefixed = [f"`{argument.key}`" for argument in verb.arguments if argument.prefix]
        if prefixed:
            yield "\n" + translator.text("reference.prefixed", words=prefixed)


def _verb_with_slots(verb: Verb) -> str:
    """Return a verb's name and then its slots, with the optional ones in brackets."""
    parts = [verb.name]
    for slot in verb.slots:
        name = _slot_name(slot)
        parts.append(name if slot.required else f"[{name}]")
    return " ".join(parts)


def _keyed_arguments(verb: Verb) -> list[Argument[Any]]:
    """Return the arguments that a verb takes by key, but for the common ones."""
    return [argument for key, argument in verb.keys.items() if key not in _COMMON_KEYS]


def _slot_name(slot: Argument[Any]) -> str:
    """Return what stands for a slot: its few options, or else its key in capitals."""
    if slot.value_type.options:
        return slot.value_type.shape
    if slot.place == "slots":
        return f"{slot.key.upper()}..."
    return slot.key.upper()


def _syntax(argument: Argument[Any]) -> str:
    """Return how an argument is written, such as `WHO`, `force`, `mod=N` or `spend[=ORDER]`."""
    if argument.place != "key":
        return _slot_name(argument).strip("[]")
    shape = argument.value_type.shape
    if not shape:
        return argument.key
    if argument.value_type.bare:
        return f"{argument.key}[={shape}]"
    return f"{argument.key}={shape}"


def _argument_table(translator: Translator, arguments: Sequence[Argument[Any]]) -> Iterator[str]:
    """Yield a Markdown table of how each argument is written and what it means."""
    syntax_heading = translator.text("reference.word")
    meaning_heading = translator.text("reference.meaning")
    yield f"| {syntax_heading} | {meaning_heading} |\n|---|---|"
    for argument in arguments:
        syntax = _syntax(argument).replace("|", r"\|")
        meaning = translator(Message(f"{argument.entry}.about"))
        yield f"| `{syntax}` | {meaning} |"
