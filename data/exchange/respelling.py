"""Spelling a palette's line so that BCDice rolls what `roll` does.

`roll` reads more than BCDice, which takes `2d6 + 3` for `2d6` and a comment, and `201d6` for 0.
"""

import re
from collections.abc import Callable, Iterator

from aoe_tui.core.dice.bcdice.commands import Pick, Request, Sum
from aoe_tui.core.dice.bcdice.echo import echo
from aoe_tui.core.dice.bcdice.palette import REFERENCE
from aoe_tui.core.dice.bcdice.parse import read_request
from aoe_tui.core.dice.bcdice.reader import narrowed
from aoe_tui.core.messages import Refusal

_MAX_DICE = 200
"""The most that BCDice rolls in one term."""
_PLAIN_DICE = re.compile(r"(\d+)D(\d+)(?![\dKD])")
_WIDE_ASCII = re.compile("[！-～]+")
_REPEAT = re.compile(r"s?(?:x|rep|repeat)\d+ +", re.IGNORECASE)
_BARE_REPEAT = re.compile(r"\d+\s+(?=[^-+*/])")
"""Udonarium's own way to repeat, as in `3 2d6`."""
_WORD = re.compile(r"(?:\{[^{}]*\}|\S)+")
"""A run of text with no spaces, except inside references."""
_OUTSIDE_REFERENCES = re.compile(r"(\{[^{}]*\})|[^{]+")
_MAX_WORDS = 50


def respelled(line: str, expand: Callable[[str], str], *, for_udonarium: bool) -> str:
    """Return a line as the other tool needs it, which is nearly always as it is.

    Its references stay if they can, so that it follows the values there. `expand` fills them in.
    """
    line = REFERENCE.sub(lambda match: _tidy_reference(match, for_udonarium), line)
    try:
        request = read_request(expand(line))
    except Refusal:
        return line
    for spelling in _spellings(line):
        try:
            if _is_read_as(expand(spelling), request, for_udonarium):
                return spelling
        except Refusal:
            continue
    return _written_out(request)


def _tidy_reference(match: re.Match[str], for_udonarium: bool) -> str:
    """Return a reference without spaces around its name. Only Udonarium reads wide braces."""
    name = match[1].strip()
    if for_udonarium and name == match[1]:
        return match[0]
    return "{" + name + "}"


def _spellings(line: str) -> Iterator[str]:
    """Yield the line, and then the line with more and more of its first words joined in ASCII."""
    yield line
    line = REFERENCE.sub(r"{\1}", line)
    repeat = _REPEAT.match(narrowed(line))
    prefix = repeat[0] if repeat else ""
    rest = line[len(prefix) :]
    command = ""
    for word in list(_WORD.finditer(rest))[:_MAX_WORDS]:
        command += _OUTSIDE_REFERENCES.sub(lambda part: part[1] or narrowed(part[0]), word[0])
        yield f"{prefix}{command} {rest[word.end() :].strip()}".strip()


def _is_read_as(text: str, request: Request, for_udonarium: bool) -> bool:
    """Return whether the other tool reads a text with no references as this request."""
    if _written_out(read_request(text)) != _written_out(request):
        return False
    if _in_small_terms(request) != echo(request.command):
        return False
    typed = text.strip().removesuffix(request.comment).strip()
    if for_udonarium:
        typed = _WIDE_ASCII.sub(lambda wide: narrowed(wide[0]), typed)
    repeat = _REPEAT.match(typed)
    if for_udonarium and not repeat:
        repeat = _BARE_REPEAT.match(typed)
    command = typed[repeat.end() :] if repeat else typed
    if isinstance(request.command, Pick):
        return _compact(command).removeprefix("s") == _compact(echo(request.command))
    return command.isascii() and len(command.split()) == 1


def _compact(text: str) -> str:
    return "".join(text.lower().split())


def _written_out(request: Request) -> str:
    """Return a request in BCDice's own spelling."""
    repeat = f"x{request.repeats} " if request.repeats else ""
    secret = "S" if request.secret else ""
    return f"{repeat}{secret}{_in_small_terms(request)} {request.comment}".strip()


def _in_small_terms(request: Request) -> str:
    """Return a request's command, with each term of too many dice split into several."""
    text = echo(request.command)
    return _PLAIN_DICE.sub(_split_dice, text) if isinstance(request.command, Sum) else text


def _split_dice(dice: re.Match[str]) -> str:
    count = int(dice[1])
    if count <= _MAX_DICE:
        return dice[0]
    counts = [min(_MAX_DICE, count - done) for done in range(0, count, _MAX_DICE)]
    return "(" + "+".join(f"{part}D{dice[2]}" for part in counts) + ")"
