"""Each game's basic check, on every face that its dice can show."""

from itertools import product

import pytest

from tests.support.tables import table_with

PAIRS = list(product(range(1, 7), repeat=2))


def results(game, line, throws):
    table = table_with(game=game)
    return [table.run(f"{line} dice={','.join(map(str, faces))}").result for faces in throws]


def test_aoe():
    totals = [each["total"] for each in results("aoe", "check orders=ESP,AI,DI use=ESP", PAIRS)]
    assert totals == [a + b + 1 + {2: -25, 12: 25}.get(a + b, 0) for a, b in PAIRS]


@pytest.mark.parametrize(
    ("value", "criticals", "successes"), [(0, 0, 0), (7, 7, 0), (55, 10, 45), (120, 10, 90)]
)
def test_psychic(value, criticals, successes):
    degrees = [
        each["degree"] for each in results("psychic", f"check value={value}", zip(range(1, 101)))
    ]
    assert degrees == ["critical"] * criticals + ["success"] * successes + ["failure"] * (
        100 - criticals - successes
    )


@pytest.mark.parametrize("difficulty", [2, 12, 17, 18])
def test_verse(difficulty):
    for (a, b), result in zip(
        PAIRS, results("verse", f"check value=5 vs={difficulty}", PAIRS), strict=True
    ):
        reached = "critical" if a + b == 12 else "success"
        assert result["degree"] == (
            "fumble" if a + b == 2 else reached if a + b + 5 >= difficulty else "failure"
        )


@pytest.mark.parametrize(
    ("words", "faces"),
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
def test_noisyblue(words, faces):
    letters = {"success": "s", "critical": "C", "failure": "-", "fumble": "F"}
    assert (
        "".join(
            letters[each["degree"]]
            for each in results("noisyblue", f"check {words}", zip(range(1, 21)))
        )
        == faces
    )
