"""The command reference, made from the verbs' own declarations."""

from collections.abc import Iterator
from typing import Any

from aoe_tui.core.grammar.arguments import Grammar, Verb, Word
from aoe_tui.core.grammar.common import AUTO, DICE, FORCE, WHY
from aoe_tui.core.messages import Phrase
from aoe_tui.i18n.translator import Wording

EVERYWHERE = (DICE, AUTO, FORCE, WHY)


def usage(verb: Verb) -> str:
    keys = [word.key if word.kind.bare else f"{word.key}=" for word in _own_keys(verb)]
    return " ".join([opening(verb), *keys])


def opening(verb: Verb) -> str:
    """The verb and its bare words."""
    return " ".join([verb.name, *map(_slot, verb.slots)])


def markdown(words: Wording, grammar: Grammar) -> Iterator[str]:
    yield from _table(words, [*EVERYWHERE])
    for verb in grammar.values():
        yield f"\n### {verb.name}\n\n`{opening(verb)}`\n"
        yield words(Phrase(f"verb.{verb.name}.about"))
        if own := [*verb.slots, *(word for word in _own_keys(verb) if not word.prefix)]:
            yield ""
            yield from _table(words, own)
        if prefixed := [f"`{word.key}`" for word in verb.words if word.prefix]:
            yield f"\n{words.say('reference.prefixed', words=prefixed)}"


def _own_keys(verb: Verb) -> list[Word[Any]]:
    return [word for word in verb.keys.values() if word.key not in (each.key for each in EVERYWHERE)]


def _slot(word: Word[Any]) -> str:
    name = word.kind.shape if word.kind.options else word.key.upper() + "..." * (word.place == "slots")
    return name if word.required else f"[{name}]"


def _table(words: Wording, listed: list[Word[Any]]) -> Iterator[str]:
    yield f"| {words.say('reference.word')} | {words.say('reference.meaning')} |\n|---|---|"
    for word in listed:
        shape = word.kind.shape
        value = "" if not shape else f"[={shape}]" if word.kind.bare else f"={shape}"
        written = word.key + value if word.place == "key" else _slot(word).strip("[]")
        escaped = written.replace("|", r"\|")
        yield f"| `{escaped}` | {words(Phrase(f'{word.entry}.about'))} |"
