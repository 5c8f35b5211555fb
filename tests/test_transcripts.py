"""Plays the transcripts in `cases/`.

== title [game]        starts a case on a fresh table
#> key=value ...       what the line above must give; keys may be dotted
#> said~TEXT           its wording must hold this text
#> refused [word...]   the line above must be refused, and the message must hold each word

Any other line must be accepted, and one with `dice=` must use exactly those faces.
A file is named from `cases/`, as in `scenario file=files/red-tide.md`.
"""

import json
import re

import pytest

from aoe_tui.core.messages import Refusal
from aoe_tui.i18n.translator import Translator
from tests.support.tables import table_with
from tests.support.transcripts import CASES, read_cases


def value(text):
    if text.startswith("["):
        return [value(part) for part in text[1:-1].split(",") if part]
    try:
        return json.loads(text)
    except ValueError:
        return text


def look_up(result, dotted):
    for key in dotted.split("."):
        result = result[int(key) if isinstance(result, list) else key]
    return result


@pytest.mark.parametrize(
    ("game", "steps"), [pytest.param(*case, id=name) for name, case in read_cases().items()]
)
def test_transcript(game, steps, monkeypatch):
    monkeypatch.chdir(CASES)
    table = table_with(game=game)
    translator = Translator(table.game)
    for line, wants in steps:
        before = table.store.head
        try:
            outcome = table.run(line)
        except Refusal as refusal:
            message = translator(refusal.message)
            assert wants[:1] == ["refused"], f"{line}: {message}"
            assert [word for word in wants[1:] if word.lower() not in message.lower()] == [], (
                f"{line}: {message}"
            )
            assert table.store.head == before
            continue
        said = translator.sentences(outcome.events)
        assert wants[:1] != ["refused"], f"{line}: {said}"
        faces = re.search(r"(?<!\S)dice=(\S+)", line)
        if faces and "def-dice" not in line and not line.startswith(("amend", "odds")):
            wants = [*wants, f"dice=[{faces[1]}]"]
        for want in wants:
            if want.startswith("said~"):
                assert want.removeprefix("said~") in said, line
                continue
            key, _, text = want.partition("=")
            got, wanted = look_up(outcome.result, key), value(text)
            assert got == (
                pytest.approx(wanted, abs=1e-6) if isinstance(wanted, float) else wanted
            ), f"{line}: {key}: {said}"
            assert isinstance(got, bool) == isinstance(wanted, bool), f"{line}: {key}"
