"""A command being filled in: the boxes of any verb's form, with no terminal in it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from aoe_tui.core.context import Objection
from aoe_tui.core.grammar.arguments import Choice, Command, Offer, Verb, Word
from aoe_tui.core.grammar.common import AUTO, FORCE
from aoe_tui.core.grammar.value_types import FLAG, NONE, Number, Pairs
from aoe_tui.core.messages import Refusal
from aoe_tui.core.text import fold, printable
from aoe_tui.session.table import Preview, Table

YES, NO = FLAG.write(True), FLAG.write(False)


@dataclass(frozen=True)
class Box:
    """One field. A word that takes several choices or pairs has a box for each, named by `part`."""

    word: Word[Any]
    offer: Offer
    text: str
    part: Choice | None = None
    tick: bool = False

    @property
    def id(self) -> tuple[str, str]:
        return self.word.key, self.part.text if self.part else ""

    @property
    def choices(self) -> Sequence[Choice]:
        return () if self.part or self.tick else self.offer.choices or [*map(Choice, self.word.kind.options)]

    @property
    def number(self) -> Number | None:
        kind = self.word.kind.values if isinstance(self.word.kind, Pairs) and self.part else self.word.kind
        return kind if isinstance(kind, Number) else None

    @property
    def chosen(self) -> Choice | None:
        texts = (fold(self.text),) if self.text else ("", NONE)
        return next((choice for choice in self.choices if fold(choice.text) in texts), None)

    def stepped(self, step: int) -> str | None:
        """The text one step on: the next choice or number. None for free text."""
        if self.tick:
            return NO if self.text == YES else YES
        if choices := self.choices:
            at = choices.index(self.chosen) + step if self.chosen else min(step, 0)
            return choices[at % len(choices)].text
        if number := self.number:
            try:
                return str(number.within(number.read(self.text or "0") + step * self.offer.step))
            except Refusal:
                return self.text or str(max(0, number.low))
        return None


class Draft:
    """Whatever the GM has not touched follows the state and the other boxes."""

    def __init__(self, table: Table, verb: Verb, start: Mapping[str, object]) -> None:
        self.table = table
        self.verb = verb
        self._start = start
        self._edits: dict[tuple[str, str], str] = {}
        self._shown: set[str] = set()
        """Words that are offered only once they are needed."""
        self._offers: dict[str, Offer | None] = {}
        self.boxes: list[Box] = []
        self.command = Command(verb.name)
        self.fault: Refusal | None = None
        self.preview = Preview([], [])
        self._rebuild()

    @property
    def opening(self) -> int:
        """The box to start on: what is missing, else what the verb asks for, else the first not given."""
        wishes: tuple[Callable[[Box], bool], ...] = (
            lambda box: box.word.required and not box.text,
            lambda box: box.offer.asks,
            lambda box: box.word.key not in self._start and not box.tick,
        )
        return next((at for wish in wishes for at, box in enumerate(self.boxes) if wish(box)), 0)

    def put(self, box: Box, text: str) -> None:
        self._edits[box.id] = printable(text)
        self._rebuild()

    def take(self, values: Mapping[str, object]) -> None:
        """Spend just this."""
        keys = {word.key for word in self.verb.spending}
        self._edits = {box: text for box, text in self._edits.items() if box[0] not in keys}
        self._start = {key: value for key, value in self._start.items() if key not in keys} | dict(values)
        self._rebuild()

    def let_the_app_roll(self) -> None:
        if AUTO.key in self.verb.keys:
            self._shown.add(AUTO.key)
            self._edits[AUTO.key, ""] = YES
            self._rebuild()

    def _rebuild(self) -> None:
        # Twice, because an offer may depend on a later word, as the targets do on an area skill.
        self.command = Command(self.verb.name)
        for _ in range(2):
            self._fill()
        self.preview = Preview([], [], self.fault) if self.fault else self.table.preview(self.command)
        if isinstance(self.preview.refusal, Objection) and FORCE.key in self.verb.keys:
            self._shown.add(FORCE.key)
            self._fill()

    def _fill(self) -> None:
        known = dict(self.command.values)
        values: dict[str, object] = {}
        self.boxes, self.fault = [], None
        for word in self.verb.words:
            offer = self._offer(word, Command(self.verb.name, known))
            known.pop(word.key, None)
            if offer is None:
                continue
            boxes = list(self._boxes(word, offer))
            self.boxes += boxes
            try:
                said = _said(word, offer, boxes)
            except Refusal as refusal:
                self.fault, said = self.fault or refusal, {}
            values |= said
            known |= said
            if word.required and not said:
                self.fault = self.fault or Refusal("line.unfilled", label=word.label)
        self.command = Command(self.verb.name, values)

    def _offer(self, word: Word[Any], command: Command) -> Offer | None:
        """While a name is half typed, the boxes that depend on it stay as they were."""
        try:
            offer = self._offers[word.key] = word.offer(self.table, command)
        except Refusal:
            offer = self._offers.get(word.key, None if word.place == "key" else Offer())
        if word.key in self._start:
            return replace(offer or Offer(), value=self._start[word.key], implied=False)
        return offer or (Offer(False) if word.key in self._shown else None)

    def _boxes(self, word: Word[Any], offer: Offer) -> Iterator[Box]:
        value: Any = offer.value
        if offer.ticks:
            boxes = [
                Box(word, offer, FLAG.write(each.text in value), each, tick=True) for each in offer.choices
            ]
        elif isinstance(word.kind, Pairs) and offer.choices:
            boxes = [Box(word, offer, str(value.get(each.text, "")), each) for each in offer.choices]
        elif word.kind.bare is not None and not offer.choices:
            boxes = [Box(word, offer, FLAG.write(bool(value)), tick=True)]
        else:
            text = "" if value is None else word.kind.write(value)
            boxes = [Box(word, offer, "" if text == NONE else text)]
        return (replace(box, text=self._edits.get(box.id, box.text)) for box in boxes)


def _said(word: Word[Any], offer: Offer, boxes: Sequence[Box]) -> dict[str, object]:
    """What the line has to say of a word: nothing, if leaving it out means the same."""
    before: Any = offer.value
    if offer.ticks:
        ticked = tuple(box.id[1] for box in boxes if box.text == YES)
        return {} if offer.implied and set(ticked) == set(before) else {word.key: ticked}
    if boxes and boxes[0].part:
        pairs = word.read(",".join(f"{box.id[1]}:{box.text}" for box in boxes if box.text.strip()))
        changed = {key: each for key, each in pairs.items() if each != before.get(key)}
        return {word.key: changed} if changed else {}
    text = boxes[0].text.strip() if boxes else ""
    if not text and (word.place != "key" or not before or boxes[0].number):
        return {}
    value = word.read(text)
    same = value == before or (before is None and value is False)
    return {} if same and offer.implied and word.place in ("key", "lead") else {word.key: value}
