"""Putting messages into words, with the templates of the catalogues.

A template is a format string. What follows the colon in a field says how its value is written:

    {bonus:+}           a number or an expression, with its sign
    {count:die|dice}    the first word if the number, or the length of the list, is 1
    {names:wide}        a list, joined by the template `join.wide`; the default is `join.comma`
    {line:command}      a logged line, in the labels of the language
    {terms:sum}         a list of terms, and their total
    {state:@state}      a label: the value `down` is worded by the template `state.down`

A field that starts with `@` names something that can be typed. English commands get the word
itself, and forms and Japanese get its label:

    {@verb.define}      a verb
    {@word.force}       a key; `{@word.vs=}` adds the sign, where the word itself is shown
    {@word.gm-damage/damage}    a key whose catalogue entry has another name
    {@moment.failed}    a value

`{#skill}` is the template `glossary.skill`, which a game overrides with its own book's term.

On a form, a template whose key ends in `-on-form` takes the place of the one without that.

English words that a message holds as text, such as a table rule, are replaced by their labels in
Japanese: see `relabelling.py`.
"""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from string import Formatter
from typing import Any

from aoe_tui.core.catalogues import Language, templates_of
from aoe_tui.core.events.base import Event
from aoe_tui.core.events.skills import without_repeated_names
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.labelled import line_in_labels
from aoe_tui.core.messages import Displayable, Message, MessageField, label, message, typeable
from aoe_tui.core.model.roll import Roll, Term, ThrownDice, sum_terms
from aoe_tui.core.model.who import Who
from aoe_tui.core.verbs.registry import grammar_of
from aoe_tui.i18n.relabelling import Relabeller

_MAX_BRIEF_FACES = 3
"""In brief wording, a larger pool of dice shows only its sum."""
_TYPED_MARK = "*"
"""What follows a face or a total that was rolled at the table and typed in."""


class Translator(Formatter):
    """Words messages in one language, with a game's own terms if it is given one."""

    def __init__(
        self,
        game: Game | None = None,
        language: Language = "en",
        *,
        brief: bool = False,
        on_form: bool = False,
    ) -> None:
        self._game_package = game.package if game else None
        self._game = game
        self.language = language
        self.brief = brief
        self.on_form = on_form

    def for_forms(self) -> "Translator":
        """Return a translator like this one that speaks of a form's boxes, and not of keys."""
        translator = copy(self)
        translator.on_form = True
        return translator

    def switch_language(self) -> None:
        """Change from English to Japanese, or back."""
        self.language = "en" if self.language == "ja" else "ja"

    @property
    def templates(self) -> Mapping[str, str]:
        """Every template of the game in the current language, by its key."""
        return templates_of(self._game_package, self.language)

    def __call__(self, value: Displayable | Event) -> str:
        """Return an event, a message or any value that a message can hold, in words."""
        if isinstance(value, Event):
            value = value.message()
        if isinstance(value, Message):
            template, fields = self.template_and_fields(value)
            return self.vformat(template, (), fields)
        if isinstance(value, Who):
            return value.name
        if isinstance(value, Roll):
            return self._roll_text(value)
        if isinstance(value, Term):
            return self._term_text(value)
        return str(value)

    def text(self, key: str, /, **fields: MessageField) -> str:
        """Return the message with this key and these fields, in words."""
        return self(message(key, **fields))

    def sentences(self, messages: Iterable[Message | Event]) -> str:
        """Return messages or events as one paragraph, without those that have no words."""
        texts = [text for text in map(self, without_repeated_names(messages)) if text]
        return self.templates["join.sentences"].join(texts)

    def template_and_fields(self, said: Message) -> tuple[str, Mapping[str, Any]]:
        """Return the template that words a message here, and the values that fill it in."""
        templates = self.templates
        if self.language != "en":
            said = Relabeller(self._game, self.language).relabelled(said)
        template = templates[said.key]
        if self.on_form:
            template = templates.get(f"{said.key}-on-form", template)
        return template, said.fields

    def get_field(
        self, field_name: str, args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> tuple[Any, str]:
        """Return a field's value, or the word that an `@` names."""
        if not field_name.startswith("@"):
            return kwargs[field_name], field_name
        name = field_name.removeprefix("@")
        entry, _, word = name.removesuffix("=").partition("/")
        section, _, last_part = entry.partition(".")
        key = f"{entry}.label" if section in ("verb", "word") else entry
        sign = "=" if name.endswith("=") else ""
        return typeable((word or last_part) + sign, Message(key)), field_name

    def format_field(self, value: Any, format_spec: str) -> str:
        """Return one field of a template in words. The module's docstring lists the formats."""
        if format_spec.startswith("@"):
            value = self.labelled(value, format_spec[1:])
            format_spec = ""
        if format_spec == "command" and self._game:
            return line_in_labels(grammar_of(self._game), value, self.language)
        if format_spec == "command":
            return str(value)
        if format_spec == "sum":
            return self._sum_text([self._term_text(term) for term in value], sum_terms(value))
        if "|" in format_spec:
            forms = format_spec.split("|")
            count = len(value) if isinstance(value, list) else value
            return forms[0] if count == 1 else forms[1]
        if isinstance(value, list):
            separator = self.templates[f"join.{format_spec or 'comma'}"]
            return separator.join(map(self, value))
        if format_spec == "+" and isinstance(value, str):
            return value if value.startswith(("+", "-")) else f"+{value}"
        if format_spec:
            return format(value, format_spec)
        return self(value)

    def labelled(self, value: Any, section: str) -> Any:
        """Replace a value, or each of a list, by its label in a section, if it has one there."""
        if isinstance(value, list):
            return [self.labelled(item, section) for item in value]
        if isinstance(value, str | int) and f"{section}.{value}" in self.templates:
            return label(section, str(value))
        return value

    def _roll_text(self, roll: Roll) -> str:
        """Return a roll's sum, or the total that was typed, and then what statuses made of it."""
        if roll.typed:
            text = f"{roll.subtotal}{_TYPED_MARK}"
            if roll.critical:
                text += " " + self(label("term", "critical"))
            if roll.fumble:
                text += " " + self(label("term", "fumble"))
        else:
            parts = [*map(self._dice_text, roll.dice), *map(self._term_text, roll.terms)]
            text = self._sum_text(parts, roll.subtotal)
        value = roll.subtotal
        for step in roll.steps:
            value = step.apply(value)
            status = label("status", step.label)
            if step.halve:
                text = self.text("roll.halved", before=text, status=status, value=value)
            else:
                text = self.text(
                    "roll.raised", before=text, status=status, add=step.add, value=value
                )
        return text

    def _dice_text(self, thrown: ThrownDice) -> str:
        """Return dice as in `+2D6[6*,3]`, where a star marks what was rolled at the table."""
        count = len(thrown.faces)
        if self.brief and count > _MAX_BRIEF_FACES:
            faces = str(sum(thrown.faces))
            if thrown.typed:
                faces += _TYPED_MARK
        else:
            typed = [f"{face}{_TYPED_MARK}" for face in thrown.faces[: thrown.typed]]
            rolled = [str(face) for face in thrown.faces[thrown.typed :]]
            faces = ",".join(typed + rolled)
        return f"{self._sign(thrown.sign)}{count}D{thrown.sides}[{faces}]"

    def _term_text(self, term: Term) -> str:
        """Return a term as in `+4 Blast`, with its name, or else its label if it has one."""
        name = term.name
        if term.label == "skill":
            name = self.text("sum.skill", name=name)
        elif not name and term.label:
            name = self(label("term", term.label))
        sign = self._sign(term.value)
        size = abs(term.value)
        if not name:
            return f"{sign}{size}"
        key = "sum.numbered-term" if name[-1].isdigit() else "sum.term"
        return sign + self.templates[key].format(name=name, value=size)

    def _sign(self, value: int) -> str:
        return self.templates["sum.minus" if value < 0 else "sum.plus"]

    def _sum_text(self, parts: list[str], total: int) -> str:
        """Return signed parts as in `3 +2 = 5`, or only the total if they say no more than that."""
        templates = self.templates
        if not parts or parts == [f"{self._sign(total)}{abs(total)}"]:
            return str(total)
        working = templates["sum.between"].join(parts).removeprefix(templates["sum.plus"])
        return templates["sum.equals"].format(working=working, total=total)
