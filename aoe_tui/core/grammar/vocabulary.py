"""A game's verbs, with the labels by which they, their keys and their values can be typed.

The labels are those of the catalogues, in either language, which are read only if need be.
"""

from collections.abc import Container, Iterable, Mapping
from functools import cached_property
from itertools import product
from typing import Any

from aoe_tui.core.catalogues import LANGUAGES, Language, templates_of
from aoe_tui.core.grammar.arguments import Argument
from aoe_tui.core.grammar.value_types import ValueType, Words
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.messages import Message
from aoe_tui.core.text import fold, keyword


def spelling(label: str) -> str:
    """Return a label as it is compared with what was typed. A hyphen stands for a space."""
    return "-".join(keyword(label).split())


class Grammar(dict[str, Verb]):
    """The verbs that a line can start with, by name."""

    def __init__(self, verbs: Iterable[Verb], game_package: str | None) -> None:
        """`game_package` has the game's catalogues. With None, no label can be typed."""
        super().__init__((verb.name, verb) for verb in verbs)
        self._package = game_package
        self._key_spellings: dict[str, dict[str, str]] = {}

    def adding(self, *verbs: Verb) -> "Grammar":
        """Return a grammar that has these verbs too."""
        return Grammar([*self.values(), *verbs], self._package)

    @cached_property
    def as_logged(self) -> "Grammar":
        """This grammar without labels, for lines of a log. Labels may change, and those may not."""
        return Grammar(self.values(), None)

    @cached_property
    def actions(self) -> "Grammar":
        """This grammar without its queries and `amend`: the verbs of a line inside another."""
        verbs = [verb for verb in self.values() if not verb.query and verb.name != "amend"]
        return Grammar(verbs, self._package)

    @cached_property
    def verb_spellings(self) -> Mapping[str, str]:
        """The name of each verb, by the spellings of its label."""
        return self._by_spelling({verb.name: verb.label for verb in self.values()})

    def key_spellings(self, verb: Verb) -> Mapping[str, str]:
        """Return each key of a verb, by the spellings of its label."""
        if verb.name not in self._key_spellings:
            labels = {key: argument.label for key, argument in verb.keys.items()}
            self._key_spellings[verb.name] = self._by_spelling(labels)
        return self._key_spellings[verb.name]

    def verb_called(self, typed: str) -> Verb | None:
        """Return the verb with this name or label, if there is one."""
        return self.get(keyword(typed)) or self.get(self.verb_spellings.get(spelling(typed), ""))

    def key_called(self, verb: Verb, typed: str) -> Argument[Any] | None:
        """Return the verb's argument with this key or label, if it has one."""
        keys = verb.keys
        return keys.get(keyword(typed)) or keys.get(
            self.key_spellings(verb).get(spelling(typed), "")
        )

    def in_words(self, value_type: ValueType[Any], text: str, names: Container[str] = ()) -> str:
        """Return a typed value with each label in it replaced by its fixed word.

        `names` are the folded names on the roster, which win over a keyword such as `party`.
        """

        def word_for(typed: str, words: Words) -> str:
            if not words or keyword(typed) in words:
                return typed
            labels = {word: Message(key) for word, key in words.items()}
            word = self._by_spelling(labels).get(spelling(typed))
            if word is None or (words[word].startswith("keyword.") and fold(typed) in names):
                return typed
            return word

        return value_type.respelt(text, word_for) if self._package else text

    def in_labels(self, value_type: ValueType[Any], text: str, language: Language) -> str:
        """Return a value as it is typed, with each fixed word in it replaced by its label."""

        def label_for(word: str, words: Words) -> str:
            return self.text_of(Message(words[word]), language) if word in words else word

        return value_type.respelt(text, label_for)

    def text_of(self, label: Message, language: Language) -> str:
        """Return a label in one language."""
        return _worded(label, templates_of(self._package, language))

    def _by_spelling(self, labels: Mapping[str, Message]) -> dict[str, str]:
        """Return each word by the spellings of its label: the game's, and then the shared one."""
        words: dict[str, str] = {}
        if self._package is None:
            return words
        for package, language in product((self._package, None), LANGUAGES):
            templates = templates_of(package, language)
            for word, label in labels.items():
                if text := _worded(label, templates):
                    words.setdefault(spelling(text), word)
        return words


def _worded(label: Message, templates: Mapping[str, str]) -> str:
    """Return a label's text, if it has any. It may hold another, as a defender's key does."""
    fields = {}
    for name, field in label.fields.items():
        fields[name] = _worded(field, templates) if isinstance(field, Message) else str(field)
    if not all(fields.values()):
        return ""
    return templates.get(label.key, "").format_map(fields)
