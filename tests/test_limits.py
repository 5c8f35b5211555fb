"""Each limit of docs/reference/limits.md is a refusal that states it."""

import pytest

from tests.support.tables import said, table_with


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("roll 10001d6", "10000"),
        ("roll " + "(" * 200 + "1d6" + ")" * 200, "deep"),
        ("set Rin rd=ESP:1001", "1000"),
        ("check orders=ESP,AI,DI rd=3001", "3000"),
        ("set Rin attack=1000001", "1000000"),
        ("damage Rin " + "9" * 5000, "1000000"),
        ("note " + "x" * 100_000, "100000"),
        ("add " + "x" * 61, "60"),
        ("add Imp kind=enemy count=101", "100"),
        ("forecast runs=100001", "100000"),
        ("undo 10001", "10000"),
        ("secret " * 5000 + "note x", "No command"),
        ("odds " * 5000 + "check", "no odds"),
        ("odds check orders=ESP,AI,DI rd=3000 adapt=1000000 vs=1", "1000000"),
    ],
    ids=lambda value: value[:24],
)
def test_a_limit(line, limit):
    table = table_with("add Rin orders=ESP,AI,DI")
    assert limit in said(table, line)
    assert table.store.head.count == 1


def test_a_campaign_holds_500_characters():
    table = table_with(*["add Imp kind=enemy count=100"] * 5)
    assert "500" in said(table, "add One kind=enemy")


def test_one_action_throws_a_bounded_number_of_dice():
    table = table_with(
        "add Imp kind=enemy count=100 initiative=10000d6", "add Rin orders=ESP,AI,DI", "fight"
    )
    assert "50000" in said(table, "initiative")


@pytest.mark.parametrize(
    ("at_the_limit", "past_it", "limit"),
    [
        ("hits=20", "hits=21", "20"),
        ("power=" + "1+" * 99 + "10", "power=" + "1+" * 100 + "1", "200"),
        ("if=" + "1+" * 98 + "10>0", "if=" + "1+" * 99 + "1>0", "200"),
        ("boost=attack:1 turns=1000", "boost=attack:1 turns=1001", "1000"),
    ],
    ids=["hits", "amount", "condition", "turns"],
)
def test_a_limit_of_a_skill(at_the_limit, past_it, limit):
    table = table_with("add Rin orders=ESP,AI,DI", f"skill Rin Nova for=attack {at_the_limit}")
    assert limit in said(table, f"skill Rin Nova {past_it}")
    assert table.store.head.count == 2


def test_a_campaign_defines_200_statuses():
    table = table_with(*[f"define Curse{number} boost=attack:-1" for number in range(200)])
    assert "at most 200" in said(table, "define Another boost=attack:-1")
    table.run("define Curse0 boost=attack:-2")
    assert table.store.head.count == 201


def test_one_action_sets_off_1000_skills():
    table = table_with(
        "add Rin kind=ally",
        "add Imp kind=enemy template",
        *[f"skill Imp Heal{number} passive when=round-start heal=1" for number in range(20)],
        "add Imp from=Imp count=50",
        "fight",
        "initiative",
        "undo",
        "skill Rin Last passive when=round-start heal=1",
    )
    before = table.store.head
    assert "at most 1000 skills, and Rin's Last" in said(table, "initiative")
    assert table.store.head == before


def test_60_skills_set_each_other_off():
    def wound(number):
        return f"skill Rin Wound{number} passive when=damaged if={{hp}}={100 - number} deals=1"

    table = table_with("add Rin kind=ally hp=100", *map(wound, range(1, 61)))
    assert table.run("damage Rin 1").result["hp"] == 39
    table.run("heal Rin 100")
    table.run(wound(61))
    before = table.store.head
    assert "At most 60 skills" in said(table, "damage Rin 1")
    assert table.store.head == before
