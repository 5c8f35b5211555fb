"""A seat has the verbs and words that are listed here, and every other is refused."""

import pytest

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Refusal
from aoe_tui.games.registry import GAMES
from aoe_tui.players.seat.seat import Seat
from aoe_tui.players.seat.words import seat_grammar
from tests.support.seats import fight_table, told
from tests.support.tables import demo_table, refusal_of

ROLL = "dice total critical fumble"
CHECK = f"who skill support converge grand kuze adapt-zero omit no-adapt force-adapt {ROLL}"
GAINS = "max-hp speed attack defence adapt craft romance"
COMMON = {
    "show": "what",
    "odds": "line",
    "advise": "line",
    "say": "who text",
    "roll": "expr as dice",
    "initiative": "totals dice",
    "use": "who what targets dice",
    "pass": "who dice",
    "flee": "who carry dice",
    "react": f"who offer {ROLL}",
    "decline": "who dice",
}
ALLOWED = {
    "aoe": {
        "attack": f"{CHECK} targets weapon vs",
        "defend": f"{CHECK} absorb",
        "flee": f"{CHECK} carry",
        "check": f"{CHECK} for kind favoured vs",
        "guard": "who dice",
        "offer": "who skill withdraw dice",
        "lastcheck": "who total dice",
        "grow": "who total dice",
        "spend": f"who dice {GAINS} hair height age title sex",
    },
    "psychic": {
        "attack": f"who targets skill {ROLL}",
        "defend": "who total dice",
        "check": f"who kind stat against {ROLL}",
        "oppose": f"who rivals stat {ROLL}",
        "guard": "who dice",
    },
    "verse": {
        "check": f"who vs stat mech skill hero {ROLL}",
        "oppose": f"who rivals vs stat mech skill hero {ROLL}",
        "clash": f"who targets vs stat mech skill hero {ROLL}",
        "cast": f"who spell target vs mech hero {ROLL}",
        "hero": "who points dice",
    },
    "noisyblue": {
        "check": f"who skill stat {ROLL}",
        "oppose": f"who rivals skill stat {ROLL}",
        "clash": f"who targets skill stat {ROLL}",
    },
}


def allowed_in(game):
    return {verb: set(keys.split()) for verb, keys in (COMMON | ALLOWED[game]).items()}


def seated(game):
    table = demo_table(game)
    pc = table.state.roster[0]
    table.run(f"set {pc.name} rolls=table")
    return table, Seat(table.store, pc.id), pc.name


@pytest.mark.parametrize("game", GAMES)
def test_these_are_all_that_a_seat_has(game):
    verbs = seat_grammar(GAMES[game]).values()
    assert {verb.name: {one.key for one in verb.arguments} for verb in verbs} == allowed_in(game)


@pytest.mark.parametrize("game", GAMES)
def test_every_other_verb_is_refused_in_either_language_and_inside_odds(game):
    table, seat, name = seated(game)
    head = table.store.head
    state = seat.look()
    for verb in table.grammar.values():
        if verb.name in allowed_in(game):
            continue
        assert "Only the" in refusal_of(lambda verb=verb: seat.do(Command(verb.name)))
        assert "Only the" in refusal_of(lambda verb=verb: state.ask(f"odds {verb.name} {name}"))
        for typed in (verb.name, table.grammar.text_of(verb.label, "ja")):
            assert "Only the" in refusal_of(lambda typed=typed: state.table.read(f"{typed} {name}"))
    assert table.store.head is head


@pytest.mark.parametrize("game", GAMES)
def test_every_other_word_is_refused_as_a_value_and_as_it_is_typed(game):
    table, seat, name = seated(game)
    head = table.store.head
    state = seat.look()
    for verb_name, keys in allowed_in(game).items():
        verb = table.grammar[verb_name]
        for argument in verb.arguments:
            if argument.key in keys:
                continue
            command = Command(verb_name, {argument.key: 1})
            assert "Only the" in refusal_of(lambda command=command: seat.do(command))
            if argument.place == "key" and verb_name != "roll":
                line = f"{verb_name} {name} {argument.key}=1".replace(
                    "initiative " + name, "initiative"
                )
                assert "Only the" in refusal_of(lambda line=line: state.table.read(line)), line
    assert table.store.head is head


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("attack Mei Ogre", "only as Rin"),
        ("attack Ogre Rin", "only as Rin"),
        ("check party", "only as Rin"),
        ("check Rin,Mei", "only as Rin"),
        ("pass Mei", "only as Rin"),
        ("say Ogre I yield", "only as Rin"),
        ("roll 1d6 as=Mei", "only as Rin"),
        ("attack Rin Mei", "on your side"),
        ("attack Rin Ogre,Imp", "one target"),
        ("attack Rin foes", "one target"),
        ("attack Rin Ogre skill=none use=ESP,AI,DI", "Only the GM may use use"),
        ("attack Rin Ogre force", "Only the GM may use force"),
        ("attack Rin Ogre 修正=5", "Only the GM"),
        ("secret attack Rin Ogre", "Only the GM may use secret"),
        ("attack Rin Ogre total=99", "The app rolls for Rin"),
        ("roll 1d6 dice=6", "The app rolls for Rin"),
        ("attack Rin Ogre vs=1", "try a number in odds"),
        ("check Rin vs=1", "try a number in odds"),
        ("odds attack Rin Ogre def-total=1", "Only the GM"),
        ("odds odds check Rin", "odds of odds"),
        ("attack Rin Ogre support=Mei:Cheer", "not put Cheer on offer"),
        ("roll :HP+9", "Only the GM may change"),
        ("roll {x}", "Only the GM may change"),
        ("roll S1d6", "in secret"),
        ("S1d6", "in secret"),
        ("roll 1d6 why=x", "why"),
        ("show notes", "Only the GM"),
        ("show scenario", "Only the GM"),
        ("lastcheck", "not opened the end"),
        ("defend", "No attack is open"),
        ("say Rin " + "la" * 1000, "2000"),
    ],
)
def test_a_seat_is_held_to_its_own_pc_and_a_players_choices(line, reason):
    table = fight_table("extra Rin x :HP+9")
    head = table.store.head
    answer = told(table, "Rin", line)
    assert answer.startswith("refused") and reason in answer
    assert table.store.head is head


def test_a_refusal_never_offers_force():
    table = fight_table()
    told(table, "Rin", "pass")
    with pytest.raises(Refusal):
        table.run("attack Rin Ogre")
    assert told(table, "Rin", "attack Rin Ogre").endswith("in this turn. Waiting: Mei.")
