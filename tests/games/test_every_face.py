"""Each game's basic check, on every face that its dice can show."""

from itertools import product

import pytest

from tests.support.tables import table_with

EVERY_2D6 = list(product(range(1, 7), repeat=2))
EVERY_D20 = [(face,) for face in range(1, 21)]
EVERY_D100 = [(face,) for face in range(1, 101)]


def results_of(game, line, throws):
    """Run a line once with each throw of the dice, and return the results."""
    table = table_with(game=game)
    return [table.run(f"{line} dice={','.join(map(str, faces))}").result for faces in throws]


def degrees_of(game, line, throws):
    return [result["degree"] for result in results_of(game, line, throws)]


def test_aoe():
    results = results_of("aoe", "check orders=ESP,AI,DI use=ESP", EVERY_2D6)
    for faces, result in zip(EVERY_2D6, results, strict=True):
        swing = {2: -25, 12: 25}.get(sum(faces), 0)
        assert result["total"] == sum(faces) + 1 + swing


@pytest.mark.parametrize(
    ("value", "criticals", "successes"), [(0, 0, 0), (7, 7, 0), (55, 10, 45), (120, 10, 90)]
)
def test_psychic(value, criticals, successes):
    failures = 100 - criticals - successes
    expected = ["critical"] * criticals + ["success"] * successes + ["failure"] * failures
    assert degrees_of("psychic", f"check value={value}", EVERY_D100) == expected


@pytest.mark.parametrize("difficulty", [2, 12, 17, 18])
def test_verse(difficulty):
    degrees = degrees_of("verse", f"check value=5 vs={difficulty}", EVERY_2D6)
    for faces, degree in zip(EVERY_2D6, degrees, strict=True):
        if faces == (1, 1):
            assert degree == "fumble"
        elif sum(faces) + 5 < difficulty:
            assert degree == "failure"
        elif faces == (6, 6):
            assert degree == "critical"
        else:
            assert degree == "success"


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("value=0", "-------------------F"),
        ("value=0 long-shot", "s------------------F"),
        ("value=1", "C------------------F"),
        ("value=10", "sssssssssC---------F"),
        ("value=19", "ssssssssssssssssssCF"),
        ("value=20", "ssssssssssssssssssC-"),
        ("value=20+5", "ssssssssssssssssssC-"),
    ],
)
def test_noisyblue(arguments, expected):
    letters = {"success": "s", "critical": "C", "failure": "-", "fumble": "F"}
    degrees = degrees_of("noisyblue", f"check {arguments}", EVERY_D20)
    assert "".join(letters[degree] for degree in degrees) == expected
