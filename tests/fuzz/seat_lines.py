"""Strategies for what a player types, made from the verbs that a seat has."""

from hypothesis import strategies as st

from aoe_tui.core.catalogues import LANGUAGES
from aoe_tui.core.grammar import list_types, value_types
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.tokens import quote
from aoe_tui.core.grammar.vocabulary import spelling
from aoe_tui.players.seat.words import is_only_for
from tests.fuzz.texts import AMOUNTS, NUMBERS, ODD, joined, mostly, one_of, spoilt

_QUERIES = ("odds", "advise")
_PEOPLE = ("Ogre", "葵", "Rin", "foes", "party", "Og", "葵2", "Imp", "???", "敵")
_ABILITIES = ("Blast", "Nova", "Tonic", "Blink", "Knife", "Mend", "葵:Cheer", "body", "none")
_NAMES_BY_KEY = {
    "who": ("Rin",),
    "as": ("Rin",),
    "carry": ("葵",),
    "support": ("葵:Cheer",),
    "offer": ("Mend",),
    "spell": ("Nova",),
    "what": ("Tonic", "Tonic", "Rin", "Ogre", "fight", "table"),
    "weapon": ("Knife",),
    "skill": ("Blast", "Blast", "Nova"),
    "stat": ("body",),
    "totals": ("Rin",),
}
_ANYTHING = one_of(*_PEOPLE, *_ABILITIES, "") | NUMBERS | ODD
ROLLS = joined(
    mostly(one_of(""), one_of("x3 ", "x100 ", "S", "repeat2 ")),
    AMOUNTS
    | joined(NUMBERS, one_of(*"BRU"), NUMBERS, mostly(one_of(""), joined("[", NUMBERS, "]")))
    | one_of("D66", "choice[a,b]", "choice2(a,{Word})", "C(1/0)", "c({Big}*{Big})", "1d100"),
    mostly(one_of(""), joined(one_of(">=", "<=", "=", "<>"), NUMBERS | one_of("?", "{SAN}"))),
    mostly(one_of(""), joined(" ", ODD)),
)


def typed_values(argument):
    """Return a strategy for an argument's text. Most of it is of the right type."""
    if argument.key == "expr":
        return ROLLS
    return mostly(_of_type(argument.value_type, argument.key), _ANYTHING, one_in=8)


def _of_type(value_type, key):
    match value_type:
        case value_types.Flag():
            return one_of("yes", "no")
        case value_types.Number():
            limits = one_of(str(value_type.low), str(value_type.high))
            return mostly(st.integers(1, 6).map(str), NUMBERS | limits, one_in=3)
        case value_types.Maybe() | value_types.FlagOr():
            return _of_type(value_type.inner, key)
        case list_types.ListOf():
            items = _of_type(value_type.inner, key)
            several = st.lists(items, min_size=2, max_size=6).map(",".join)
            return mostly(items, several, one_in=2 if key == "dice" else 8)
        case list_types.Pairs():
            return joined(_of_type(value_type.keys, key), ":", _of_type(value_type.values, key))
    if value_type.options:
        return one_of(*value_type.options)
    return one_of(*_NAMES_BY_KEY.get(key, ["Ogre", "Ogre", "葵", "foes"]))


@st.composite
def _keyed_words(draw, view, command, language):
    """Draw a few more `key=value` words for a command."""
    grammar = view.table.grammar
    keyed = [word for word in grammar[command.verb].keys.values() if word not in command]
    if view.pc.rolls != "table" and draw(mostly(st.just(True), st.just(False))):
        keyed = [word for word in keyed if not is_only_for(word, "own-dice")]
    if not keyed:
        return []
    words = []
    for argument in draw(st.lists(one_of(*keyed), max_size=2, unique_by=lambda word: word.key)):
        key, text = argument.key, draw(typed_values(argument))
        if language == "ja":
            key = spelling(grammar.text_of(argument.label, language)) or key
            text = grammar.in_labels(argument.value_type, text, language)
        words.append(f"{key}={quote(text)}")
    return words


@st.composite
def seat_lines(draw, view):
    """Draw a line: an answer that the seat is offered, or any verb, with more words after it."""
    grammar = view.table.grammar
    language = draw(one_of(*LANGUAGES))
    answers = [answer.command for prompt in view.prompts() for answer in prompt.answers]
    if answers and draw(st.booleans()):
        command = view.table.as_actor(draw(one_of(*answers)))
        verb, words = grammar[command.verb], [view.table.shown_command(command, language)]
    else:
        usable = [verb for verb in view.verbs() if verb.name not in _QUERIES]
        rolling = [verb for verb in usable if verb.seat.odds or verb.name == "roll"]
        verb = draw(mostly(one_of(*rolling, *usable), one_of(*grammar.values()), one_in=8))
        command = Command(verb.name)
        words = [grammar.text_of(verb.label, language) if language == "ja" else verb.name]
        for argument in verb.slots:
            text = draw(typed_values(argument))
            words.append(text if argument.place == "rest" else quote(text))
        if "stat" in verb.keys:
            command = command.with_values(stat=draw(typed_values(verb.keys["stat"])))
            words.append(f"stat={quote(command.values['stat'])}")
    words += draw(_keyed_words(view, command, language))
    if draw(mostly(st.just(False), st.just(True), one_in=3 if verb.seat.odds else 20)):
        words.insert(0, draw(one_of(*_QUERIES)))
    return draw(spoilt(st.just(" ".join(words)), one_in=6))
