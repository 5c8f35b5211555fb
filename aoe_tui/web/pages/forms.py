"""A verb's form. The server keeps none: each post rebuilds the model from what its boxes hold.

A box that has not been edited follows the state and the other boxes. So it is posted with a hidden
`was`, the text that it showed, and counts as edited from when the two differ.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple
from urllib.parse import parse_qsl, urlencode

from markupsafe import Markup

from aoe_tui.core.execute import DiceOwed
from aoe_tui.core.grammar.arguments import Choice
from aoe_tui.core.grammar.common import DICE
from aoe_tui.core.grammar.expression_types import Expression
from aoe_tui.core.grammar.value_types import NONE, TEXT
from aoe_tui.core.messages import Displayable, Message, Refusal
from aoe_tui.forms.fields import NO, YES, FormField
from aoe_tui.odds.curve import Curve
from aoe_tui.players.seat.prompts import Answer, defence_question
from aoe_tui.players.seat.view import SeatView
from aoe_tui.players.seat.words import is_only_for
from aoe_tui.web.pages.addresses import read_values, written_values
from aoe_tui.web.pages.painting import Canvas

_MAX_BUTTONS = 8
"""More choices than this go in a menu."""
_MAX_BARS = 60
_MIN_SHARE = 0.01
"""The curve's tails are left off where they are lower than this share of its peak."""


class _Box(NamedTuple):
    """One field, as the template draws it."""

    name: str
    kind: Literal["tick", "choice", "menu", "text"]
    value: str
    was: str | None
    """The name of the hidden input that repeats its value, unless it has been edited."""
    options: Sequence[tuple[Choice, Displayable]]
    """What can be chosen or is suggested, each with its label."""
    label: Displayable
    field: FormField


class PostedForm:
    """A verb's form, with the values of its address and then the edits of a post."""

    def __init__(
        self, view: SeatView, verb: str, query: Mapping[str, str], post: Mapping[str, str]
    ) -> None:
        self.view = view
        if verb not in view.table.grammar:
            raise Refusal("web.not-now")
        self.model = view.form(verb, read_values(view.table.grammar[verb], query))
        self._edited: set[str] = set()
        self.model.toggle_more()
        self._put_edits(post)
        if advice := post.get("advice"):
            self.model.take(read_values(self.model.verb, dict(parse_qsl(advice))))
            spending = {argument.key for argument in self.model.verb.spending}
            fields = self.model.fields
            self._edited |= {_name(field) for field in fields if field.argument.key in spending}
        if post.get("fold", post.get("folding")) != "more":
            self.model.toggle_more()

    def boxes(self, canvas: Canvas) -> Markup:
        """Return the boxes, in a group for each argument."""
        groups: dict[str, list[_Box]] = {}
        for field in self.model.fields:
            groups.setdefault(field.argument.key, []).append(self._box(canvas, field))
        notes = {DICE.key: Message("web.faces")}
        for argument in self.model.verb.arguments:
            if is_only_for(argument, "odds"):
                notes[argument.key] = Message("web.guess")
        return canvas.draw("boxes", groups=groups, yes=YES, no=NO, notes=notes)

    def hints(self, canvas: Canvas) -> Markup:
        """Return the text of what is chosen, what the rules remark, and why it cannot be sent."""
        model = self.model
        details = [canvas.translator(field.detail) for field in model.fields]
        refusal = model.preview.refusal
        warning = refusal.message if refusal else None
        if isinstance(refusal, DiceOwed):
            warning = Message("web.owed")
        elif warning and warning.key == "line.unfilled" and not self._edited:
            warning = None  # They have not had the chance to fill it in.
        is_defence = model.verb.name == "defend" and self.view.state.attack is not None
        return canvas.draw(
            "hints",
            model=model,
            question=defence_question(self.view.table) if is_defence else None,
            details=[detail for detail in dict.fromkeys(details) if detail],
            warning=canvas.translator.for_forms()(warning) if warning else "",
        )

    def odds(
        self,
        canvas: Canvas,
        lines: Sequence[Message],
        curve: Curve | None,
        advice: Sequence[Answer],
    ) -> Markup:
        """Return the odds, their curve, and a button that fills in each piece of advice."""
        spending = {argument.key for argument in self.model.verb.spending}
        buttons = []
        for answer in advice:
            values = {key: value for key, value in answer.command.values.items() if key in spending}
            query = {"verb": self.model.verb.name, **written_values(self.model.verb, values)}
            buttons.append((answer, urlencode(query)))
        drawing = _curve(curve) if curve else None
        return canvas.draw("odds", lines=lines, curve=drawing, advice=buttons)

    def _put_edits(self, post: Mapping[str, str]) -> None:
        """Put in each edit, in the order of the form. One edit may bring in another's box."""
        edits = {name: text for name, text in post.items() if text != post.get(f"was.{name}")}
        while field := next((box for box in self.model.fields if _name(box) in edits), None):
            self.model.put(field, edits.pop(_name(field)))
            self._edited.add(_name(field))

    def _box(self, canvas: Canvas, field: FormField) -> _Box:
        name = _name(field)
        was = None if name in self._edited else f"was.{name}"
        called = field.argument.value_type.called
        label = called(field.part.text) if field.part else field.argument.label
        if field.is_tick_box:
            return _Box(name, "tick", field.text, was, (), label, field)
        options = [(choice, called(choice.text)) for choice in field.choices]
        if not options or _takes_any_text(field):
            shown = field.shown(field.text, canvas.language)
            return _Box(name, "text", shown, was, options, label, field)
        if field.text and not field.chosen:
            options.append((Choice(field.text), called(field.text)))
        has_blank = any(choice.text in ("", NONE) for choice in field.choices)
        if not (has_blank or field.argument.required) and field.prefill.value in (None, "", ()):
            options.insert(0, (Choice(""), ""))
        value = field.chosen.text if field.chosen else field.text
        kind: Literal["choice", "menu"] = "menu" if len(options) > _MAX_BUTTONS else "choice"
        return _Box(name, kind, value, was, options, label, field)


def _name(field: FormField) -> str:
    """Return the name that a field is posted under."""
    key, part = field.id
    return f"box.{key}.{part}" if part else f"box.{key}"


def _takes_any_text(field: FormField) -> bool:
    """Return whether a field's choices are only suggestions."""
    value_type = field.value_type
    return field.prefill.one_field or value_type is TEXT or isinstance(value_type, Expression)


class _Drawing(NamedTuple):
    """A curve as SVG paths, each bar 1 wide and at most 40 high."""

    width: int
    totals: str
    successes: str
    low: int
    high: int


def _curve(curve: Curve) -> _Drawing:
    peak = max(curve.weights)
    tall = [index for index, weight in enumerate(curve.weights) if weight >= peak * _MIN_SHARE]
    step = (tall[-1] - tall[0]) // _MAX_BARS + 1
    starts = range(tall[0], tall[-1] + 1, step)
    totals = [sum(curve.weights[start : start + step]) for start in starts]
    successes = [sum(curve.successes[start : start + step]) for start in starts]

    def path(weights: list[float]) -> str:
        heights = [round(40 * weight / max(totals)) for weight in weights]
        return "".join(f"M{x} 40v-{height}h.85V40" for x, height in enumerate(heights) if height)

    return _Drawing(
        len(totals), path(totals), path(successes), curve.low + tall[0], curve.low + tall[-1]
    )
