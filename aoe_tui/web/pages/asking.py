"""What a player is asked, as buttons with their odds."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from aoe_tui.core.messages import Message
from aoe_tui.players.seat.prompts import Answer, Prompt
from aoe_tui.players.seat.view import SeatView
from aoe_tui.web.pages.addresses import form_link
from aoe_tui.web.pages.painting import Canvas


class Weighed(NamedTuple):
    """An answer's odds, and the other ways to give it that are worth their price."""

    odds: Sequence[Message] = ()
    advice: Sequence[Answer] = ()


class _Button(NamedTuple):
    answer: Answer
    line: str
    form: str
    """The address of its form."""
    odds: Sequence[Message]


def weigh_answers(view: SeatView, prompts: Sequence[Prompt]) -> Iterator[tuple[str, Weighed]]:
    """Yield the line of each answer that has odds, with those, and then with advice. It is slow."""
    for prompt in prompts:
        for answer in _wide_answers(prompt):
            line = view.format_command(answer.command)
            if odds := view.odds(answer.command):
                yield line, Weighed(odds.lines)
                if odds.chance is not None and answer is prompt.answers[0]:
                    yield line, Weighed(odds.lines, view.advice(answer.command))


def draw_prompts(
    canvas: Canvas, view: SeatView, prompts: Sequence[Prompt], weighed: Mapping[str, Weighed]
) -> Markup:
    """Return the questions. `weighed` has what is known so far of their answers, by line."""
    return Markup().join(_draw_prompt(canvas, view, prompt, weighed) for prompt in prompts)


def _draw_prompt(
    canvas: Canvas, view: SeatView, prompt: Prompt, weighed: Mapping[str, Weighed]
) -> Markup:
    """Return a question: a wide button for each whole answer, and small ones for the rest."""

    def button(answer: Answer, *, with_odds: bool = False) -> _Button:
        line = view.format_command(answer.command)
        odds = weighed.get(line, Weighed()).odds if with_odds else ()
        return _Button(answer, line, form_link(canvas, view, answer.command), odds)

    wide = [button(answer, with_odds=True) for answer in _wide_answers(prompt)]
    advice = [button(answer) for answer in weighed.get(wide[0].line, Weighed()).advice]
    return canvas.draw(
        "prompt",
        question=prompt.question,
        warnings=_shared_warnings([button.answer for button in wide]),
        wide=wide,
        small=[button(answer) for answer in prompt.answers[1:] if not _is_whole(answer)],
        advice=[way for way in advice if way.line != wide[0].line],
    )


def _shared_warnings(answers: Sequence[Answer]) -> list[Message]:
    """Return the warnings that hold for all of these answers, to be said once above them."""
    first, *others = answers
    return [one for one in first.warnings if all(one in answer.warnings for answer in others)]


def _wide_answers(prompt: Prompt) -> list[Answer]:
    """Return the answers that get a wide button with odds: the first, and each whole one."""
    first, *others = prompt.answers
    return [first, *filter(_is_whole, others)]


def _is_whole(answer: Answer) -> bool:
    """Return whether an answer says what to do, and is more than a bare verb."""
    return bool(answer.command.values)
