"""The resolver against a second, literal reading of the book (3.14-0 to 3.14-3)."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.tables import table_with

NUMBERS = {"ESP": 1, "AI": 2, "SF": 3, "DI": 4, "MW": 5, "SD": 6, "JC": 7, "ET": 8, "GN": 9}


def adapted(face, sides, numbers, adapt):
    if sides == 6:
        return face + (adapt if face in numbers else 0)
    if face == sides:
        return face
    places = (1, 10) if sides == 100 else (1, 10, 100)
    digits = [face // place % 10 for place in places]
    moved = [max(0, min(9, digit + adapt)) if digit in numbers else digit for digit in digits]
    return sum(digit * place for digit, place in zip(moved, places, strict=True))


def random_check(random):
    """The words of a legal check, and what they mean."""
    main = random.choice(["ESP", "SF", "MW", "JC", "GN"])
    orders = [main, *random.sample([order for order in NUMBERS if order != main], 2)]
    rd = random.choice([random.randint(0, 45), random.randint(100, 130)])
    grand = rd >= 100 and random.random() < 0.5
    converge = random.randint(0, min(3, (rd - 100 * grand) // 10))
    kuze = bool(converge and {"ESP", "GN"} & set(orders)) and random.random() < 0.6
    flags = {
        "grand": grand,
        "kuze": kuze,
        "adapt-zero": kuze and random.random() < 0.5,
        "omit": rd >= 10 and random.random() < 0.3,
        random.choice(["no-adapt", "force-adapt"]): random.random() < 0.4,
    }
    values = {
        "rd": rd,
        "adapt": random.randint(-4, 9),
        "converge": converge,
        "mod": random.randint(-5, 5),
    }
    used = orders[: random.randint(1, 3)]
    words = [
        f"orders={','.join(orders)} use={','.join(used)}",
        *(f"{key}={n}" for key, n in values.items()),
    ]
    line = " ".join(["check", *words, *(flag for flag, on in flags.items() if on)])
    return line, orders, used, {**values, **flags}


@settings(max_examples=settings().max_examples * 70)
@given(st.randoms(use_true_random=True))
def test_a_random_check_adds_up_as_the_book_says(random):
    line, orders, used, words = random_check(random)
    result = table_with(seed=random.random()).run(line).result
    faces = iter(result["dice"])
    numbers = [NUMBERS[order] for order in orders] + [0] * words["adapt-zero"]
    adapt = (
        words["adapt"]
        if words.get("force-adapt")
        else 0
        if words.get("no-adapt")
        else max(0, words["adapt"])
    )

    base = [next(faces), next(faces)]
    total = sum(adapted(face, 6, numbers, adapt) for face in base) + {2: -25, 12: 25}.get(
        sum(base), 0
    )
    total += sum(NUMBERS[order] for order in used) + words["mod"]
    if words["grand"]:
        total += adapted(next(faces), 1000, numbers, adapt)
    owed = words["converge"]
    while owed:
        face, owed = next(faces), owed - 1
        total += adapted(face, 100, numbers, adapt)
        if words["kuze"]:
            owed += 2 if face == 100 else face < 10 or face % 10 == 0
    left = words["rd"] - 100 * words["grand"] - 10 * words["converge"]
    rolled = left if not words["omit"] else 10 if left == words["rd"] else 0
    total += sum(adapted(next(faces), 6, numbers, adapt) for _ in range(rolled)) + 3 * (
        left - rolled
    )

    assert (result["total"], list(faces)) == (total, [])
