"""Making a refusal name its verb and its keys so that a translator can show their labels."""

from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.grammar.vocabulary import Grammar
from aoe_tui.core.messages import Displayable, Message, message, typeable


def with_words_named(grammar: Grammar, verb: Verb, said: Message) -> Message:
    """Return a message in which each field `verb`, `verbs`, `key` or `keys` has `typeable` words.

    So a rule can simply write `Refusal("...", key="mod")`. A key may come with its `=value`.
    """

    def named(field: str, value: Displayable) -> Displayable:
        if isinstance(value, Message):
            return with_words_named(grammar, verb, value)
        if isinstance(value, str) and field in ("verb", "verbs") and value in grammar:
            return grammar[value].word
        if isinstance(value, str) and field in ("key", "keys"):
            return _key_named(verb, value)
        return value

    fields = {
        field: [named(field, item) for item in value]
        if isinstance(value, list)
        else named(field, value)
        for field, value in said.fields.items()
    }
    return Message(said.key, fields)


def _key_named(verb: Verb, text: str) -> Displayable:
    key, sign, value = text.partition("=")
    for argument in verb.arguments:
        if argument.key != key:
            continue
        if not sign:
            return argument.word
        shown = argument.value_type.called(value)
        typed_value = typeable(value, shown) if isinstance(shown, Message) else value
        return message("list.joined", items=[argument.word, sign, typed_value])
    return text
