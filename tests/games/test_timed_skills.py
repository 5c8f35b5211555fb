"""Timed skills in the three other games: their odds, their forms, and the forecast's choice."""

from itertools import product

import pytest

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.verbs.registry import grammar_of
from aoe_tui.i18n.translator import Translator
from tests.support.tables import table_with


def verse_wins(own, rival):
    return own != 2 and (rival == 2 or own > rival)


def noisyblue_wins(own, rival):
    return own <= 10 and (rival > 10 or own > rival)


TWO_D6 = [first + second for first, second in product(range(1, 7), repeat=2)]


@pytest.mark.parametrize(
    ("game", "stats", "totals", "wins"),
    [
        ("verse", "luck:0", TWO_D6, verse_wins),
        ("noisyblue", "luck:10", range(1, 21), noisyblue_wins),
    ],
)
def test_the_odds_of_an_opposed_check_count_a_passive_reroll(game, stats, totals, wins):
    lines = [f"add Al stats={stats}", f"add Bo kind=boss stats={stats}"]
    table = table_with(*lines, "skill Al Luck passive when=failed reroll", game=game)
    ways = list(product(totals, repeat=3))
    won = [wins(first, rival) or wins(second, rival) for first, rival, second in ways]
    chance = table.run("odds oppose Al Bo stat=luck").result["chance"]
    assert chance == pytest.approx(sum(won) / len(ways), abs=1e-6)

    table.run("skill Bo Luck passive when=failed reroll")
    assert 0 < table.run("odds oppose Al Bo stat=luck").result["chance"] < chance


def test_the_odds_of_a_spell_count_its_dice_and_a_reroll():
    lines = ["add Al", "add Bo kind=boss hp=40", "skill Al Bolt damage=1d6"]
    table = table_with(*lines, "skill Al Luck passive when=failed reroll", game="verse")
    odds = table.run("odds cast Al Bolt Bo waive").result
    assert odds["damage"] == pytest.approx(3.5 * (1 - 1 / 36**2), abs=1e-4)


def listed(table, verb, key, **values):
    [argument] = [word for word in grammar_of(table.game)[verb].arguments if word.key == key]
    return [choice.text for choice in argument.prefill(table, Command(verb, values)).choices]


@pytest.mark.parametrize(
    ("game", "words", "verb", "key", "who"),
    [
        ("psychic", "damage=3", "attack", "skill", "Al"),
        ("verse", "damage=3", "cast", "spell", "Al"),
        ("verse", "level=3", "check", "skill", ("Al",)),
        ("noisyblue", "level=3", "check", "skill", ("Al",)),
        ("noisyblue", "heal=3", "use", "what", "Al"),
    ],
)
def test_a_form_lists_no_skill_that_would_be_refused(game, words, verb, key, who):
    table = table_with(
        "add Al",
        "add Bo kind=boss",
        f"skill Al Spent {words} uses=1 used=1",
        f"skill Al Unmet {words} if={{hp}}<0",
        "skill Al Timed when=damaged heal=1",
        f"skill Al Ready {words}",
        game=game,
    )
    assert [name for name in listed(table, verb, key, who=who) if name != "none"] == ["Ready"]


def test_a_forecast_chooses_the_best_attack_that_can_be_made():
    table = table_with(
        "add Al will=50 damage=4",
        "add Imp kind=enemy hp=5",
        "add Oni kind=boss hp=50",
        "skill Al Spent damage=20 uses=1 used=1",
        "skill Al Slayer damage=20 if={other.hp}>10",
        "skill Al Steady damage=6",
        "skill Al Wild damage=2d6",
        game="psychic",
    )
    assert table.game.choose(table, table.who("Al"), min).values["skill"] == "Wild"


@pytest.mark.parametrize(
    ("game", "sheet", "stat"),
    [
        ("psychic", "pk=60", "pk"),
        ("verse", "stats=luck:60", "luck"),
        ("noisyblue", "stats=Wits:-7", "wits"),
    ],
)
def test_panels_show_boosted_stats(game, sheet, stat):
    table = table_with(f"add Al {sheet}", f"skill Al Gift passive boost={stat}:18", game=game)
    main, *others = table.game.panels.sheet(table, table.who("Al"))
    translate = Translator(table.game)
    text = " ".join(translate(cell) for row in main.rows for cell in row.cells)
    assert ("11" if game == "noisyblue" else "78") in text
    assert "+18" in " ".join(translate(cell) for cell in others[0].rows[0].cells)


@pytest.mark.parametrize("game", ["psychic", "verse"])
def test_a_sheet_says_that_a_passive_protects_its_holder(game):
    table = table_with("add Al", "skill Al Hide passive protection=2", game=game)
    (row,) = table.game.panels.sheet(table, table.who("Al"))[1].rows
    assert Translator(table.game)(row.cells[1]) == "They always have protection +2."
