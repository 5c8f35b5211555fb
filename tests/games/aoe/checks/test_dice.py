"""A check's dice, tested against a second, literal reading of the book (3.14-0 to 3.14-3)."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.tables import table_with

NUMBERS = {"ESP": 1, "AI": 2, "SF": 3, "DI": 4, "MW": 5, "SD": 6, "JC": 7, "ET": 8, "GN": 9}


def adapted(face, sides, numbers, adapt):
    """Return what a face counts after adaptation."""
    if sides == 6:
        return face + (adapt if face in numbers else 0)
    if face == sides:
        return face
    places = (1, 10) if sides == 100 else (1, 10, 100)
    digits = [face // place % 10 for place in places]
    moved = [max(0, min(9, digit + adapt)) if digit in numbers else digit for digit in digits]
    return sum(digit * place for digit, place in zip(moved, places, strict=True))


def random_check(random):
    """Return the line of a legal check, the orders owned, the orders used and its arguments."""
    main = random.choice(["ESP", "SF", "MW", "JC", "GN"])
    orders = [main, *random.sample([order for order in NUMBERS if order != main], 2)]
    rd = random.choice([random.randint(0, 45), random.randint(100, 130)])
    grand = rd >= 100 and random.random() < 0.5
    rd_after_grand = rd - 100 if grand else rd
    converge = random.randint(0, min(3, rd_after_grand // 10))
    may_kuze = converge > 0 and ("ESP" in orders or "GN" in orders)
    kuze = may_kuze and random.random() < 0.6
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
    tokens = ["check", f"orders={','.join(orders)}", f"use={','.join(used)}"]
    tokens += [f"{key}={value}" for key, value in values.items()]
    tokens += [flag for flag, is_set in flags.items() if is_set]
    return " ".join(tokens), orders, used, {**values, **flags}


def adaptation(arguments):
    """Return the adaptation value that applies to a check."""
    if arguments.get("force-adapt"):
        return arguments["adapt"]
    if arguments.get("no-adapt"):
        return 0
    return max(0, arguments["adapt"])


def free_d100s(face):
    """Return how many D100s the Kuze drive adds for a natural face."""
    if face == 100:
        return 2
    if face < 10 or face % 10 == 0:
        return 1
    return 0


def rolled_and_omitted(arguments):
    """Return how many RD are rolled as D6s, and how many are omitted."""
    left = arguments["rd"] - 10 * arguments["converge"]
    if arguments["grand"]:
        left -= 100
    if not arguments["omit"]:
        return left, 0
    if left == arguments["rd"]:
        return 10, left - 10
    return 0, left


@settings(max_examples=settings().max_examples * 70)
@given(st.randoms(use_true_random=True))
def test_a_random_check_adds_up_as_the_book_says(random):
    line, orders, used, arguments = random_check(random)
    result = table_with(seed=random.random()).run(line).result
    faces = iter(result["dice"])
    numbers = [NUMBERS[order] for order in orders]
    if arguments["adapt-zero"]:
        numbers.append(0)
    adapt = adaptation(arguments)

    base = [next(faces), next(faces)]
    total = sum(adapted(face, 6, numbers, adapt) for face in base)
    if base == [6, 6]:
        total += 25
    elif base == [1, 1]:
        total -= 25
    total += sum(NUMBERS[order] for order in used) + arguments["mod"]

    if arguments["grand"]:
        total += adapted(next(faces), 1000, numbers, adapt)
    d100s_to_roll = arguments["converge"]
    while d100s_to_roll:
        face = next(faces)
        d100s_to_roll -= 1
        total += adapted(face, 100, numbers, adapt)
        if arguments["kuze"]:
            d100s_to_roll += free_d100s(face)

    rolled, omitted = rolled_and_omitted(arguments)
    total += sum(adapted(next(faces), 6, numbers, adapt) for _ in range(rolled))
    total += 3 * omitted

    assert result["total"] == total
    assert list(faces) == []
