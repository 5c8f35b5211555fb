"""The log gives the GM every term that decided a result, and players none that is not theirs."""

import pytest

from aoe_tui.i18n.translator import Translator
from aoe_tui.players.projection import Projection
from tests.support.tables import said, table_with

CASTS = {
    "psychic": ["add Kai pk=60", "add Imp kind=enemy pk=13"],
    "verse": [
        "add Al hp=30 mp=9 hep=3 protection=1 stats=magic:5",
        "skill Al Bolt mp=1 stat=magic damage=10",
        "skill Al Palm mp=1 stat=magic damage=10 senki",
        "skill Al Doom mp=1 stat=magic damage=10 relentless",
        "add Bo kind=boss hp=60 mp=9 hep=3 protection=3 stats=magic:5",
        "skill Bo Hex mp=1 stat=magic damage=9 senki",
    ],
    "noisyblue": ["add Ann stats=body:25", "add Cy stats=body:2", "add Bob kind=npc stats=body:13"],
}


def told(table):
    """What the players are told of the newest action that they see."""
    newest = next(Projection(table.store).log())
    return Translator(table.game).sentences(newest.entry.events)


@pytest.mark.parametrize(
    ("game", "line", "terms"),
    [
        ("psychic", "check Kai stat=pk mod=10", "against 60 PK +10 mod = 70"),
        ("psychic", "attack Kai mod=20", "Against 0 Will +20 mod = 20"),
        ("psychic", "attack Kai mod=20 def-mod=30 dice=15,25", "0 Will +30 mod = 30: reduced"),
        ("psychic", "attack Kai mod=20 dice=5,99", "0 power +1 critical = 1 damage"),
        ("psychic", "check value=55 mod=-5", "against 55 -5 mod = 50"),
        ("psychic", "check Kai kind=jump against=37", "60 PK +50 -37 their stat = 73"),
        ("psychic", "oppose Kai Imp stat=pk", "60 PK +50 -13 their PK -7 (at most 90) = 90"),
        ("psychic", "oppose Imp Kai stat=pk", "13 PK +50 -60 their PK +7 (at least 10) = 10"),
        ("verse", "cast Al Palm dice=3,3,4,5", "+5 against resistance, which makes it 16"),
        ("verse", "cast Al Bolt vs=13 dice=3,3", "Against 13, the casting is a failure"),
        ("verse", "cast Al Bolt hero=2 waive dice=1,1", "a fumble, lifted by 2 HeP"),
        ("verse", "cast Al Bolt dice=3,3,1,1", "10 damage (10, with no protection after a fumble)"),
        ("verse", "cast Al Bolt dice=3,3,2,2", "7 damage (10 less 3 protection)"),
        ("verse", "cast Al Bolt dice=3,3,4,4", "3 damage (10 less 3 protection, then halved)"),
        ("verse", "cast Al Bolt dice=3,3,6,6", "0 damage (all 10 is resisted)"),
        ("verse", "cast Al Doom dice=3,3,6,6", "only halved, as the spell is relentless"),
        ("verse", "cast Al Bolt dice=3,3,3,3", "a success. A tie goes to the passive side"),
        ("verse", "cast Al Bolt hero=1 dice=3,3,4,4", "Bo has 0 HeP on it to the caster's 1"),
        ("verse", "oppose Al Bo stat=magic dice=3,3,4,2", "passive side. Bo wins"),
        ("verse", "oppose Al Bo stat=magic mod=9 dice=1,1,2,1", "Al has fumbled. Bo wins"),
        ("verse", "oppose Al Bo stat=magic def-hero=1 dice=5,5,2,1", "Bo has 1 HeP on it"),
        ("noisyblue", "oppose Ann Bob stat=body dice=7,11", "Opposed value: 7 +5 over 20 = 12"),
        ("noisyblue", "oppose Ann Bob stat=body dice=7,14", "failure. Opposed value: 0"),
        ("noisyblue", "oppose Ann Bob stat=body dice=7,12", "12. A tie goes to the passive side"),
        ("noisyblue", "oppose Ann Bob stat=body dice=18,13", "A critical beats any plain success"),
        ("noisyblue", "check value=25 dice=7", "Opposed value: 7 +5 over 20 = 12"),
        ("noisyblue", "check value=20 dice=20", "failure. The value is rolled as 19"),
        ("noisyblue", "check value=-1 long-shot dice=1", "the value counts as 1"),
        ("noisyblue", "check Cy stat=body with=Ann", "A combined effort, with Ann"),
        ("noisyblue", "check Cy stat=body exception=success dice=9", "fixed as a success"),
    ],
)
def test_the_gm_is_told_what_decided_it(game, line, terms):
    assert terms in said(table_with(*CASTS[game], game=game), line)


def test_damage_that_is_dealt_again_is_first_taken_back():
    table = table_with(*CASTS["verse"], "cast Al Bolt dice=3,3,2,2", game="verse")
    assert "Its earlier damage to Bo is taken back. Bo has 60/60 HP." in said(table, "hero Bo 2")


@pytest.mark.parametrize(
    ("game", "line", "words"),
    [
        ("psychic", "check Kai stat=pk against=37 total=50", "Kai rolls 50*: success."),
        ("psychic", "check value=60 against=37 total=50", "Check: 50*: success."),
        ("psychic", "oppose Kai Imp stat=pk total=50", "Kai: success. Kai wins."),
        (
            "verse",
            "cast Bo Hex vs=8 total=11 def-total=14",
            "Bo casts: 11. The casting is a success. Al resists: 14*, a failure. "
            "Al takes 8 damage. Al has 22/30 HP.",
        ),
        (
            "verse",
            "cast Al Palm total=11 def-total=14 def-hero=1",
            "Al spends 1 MP, with 8 left. Al casts Palm: 11*. The casting is a success. "
            "Senki counts +5 against resistance, which makes it 16. "
            "Bo resists: 14, a success. Bo takes 3 damage.",
        ),
        (
            "verse",
            "oppose Bo Al stat=magic dice=1,1 def-total=3",
            "Bo rolls 7. Al rolls 3*. Al wins.",
        ),
        (
            "noisyblue",
            "oppose Cy Bob stat=body total=1 def-total=1",
            "Cy rolls 1* against 2 body = 2: success. Opposed value: 1. Bob: success. Bob wins.",
        ),
        ("noisyblue", "check Cy stat=body with=Bob total=3", "Cy rolls 3: success."),
    ],
)
def test_players_get_no_term_of_a_foe_or_of_the_gm(game, line, words):
    assert told(table_with(*CASTS[game], line, game=game)) == words


@pytest.mark.parametrize(
    ("game", "secret", "line", "giveaway"),
    [
        ("psychic", "secret set Kai pk=77", "check Kai stat=pk total=20", "77"),
        ("verse", "secret skill Al Bolt senki", "cast Al Bolt dice=3,3,2,2", "Senki"),
        ("noisyblue", "secret set Ann stats=body:29", "oppose Ann Cy stat=body dice=7,5", "16"),
    ],
)
def test_players_get_no_term_that_a_secret_changed(game, secret, line, giveaway):
    table = table_with(*CASTS[game], secret, game=game)
    assert giveaway in said(table, line)
    assert giveaway not in told(table)
