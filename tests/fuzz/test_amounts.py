"""An amount or a condition is refused as it is entered, or else can be used in every way."""

from aoe_tui.core.grammar.tokens import quote
from aoe_tui.core.messages import Refusal
from aoe_tui.core.rules.skills.sentences import describe_skill
from aoe_tui.games.registry import GAMES
from aoe_tui.players.seat.seat import Seat
from data.exchange.exporting import export_characters
from data.exchange.importing import plan_from_files
from tests.data.exchange.test_round_trips import sheet
from tests.fuzz.outcomes import assert_worded, fuzz, run, stands
from tests.fuzz.tables import STRIKES, table_in
from tests.fuzz.texts import AMOUNTS, CONDITIONS, mostly, one_of
from tests.support.tables import table_with

STATS = {"aoe": "attack", "psychic": "damage", "verse": "strength", "noisyblue": "body"}
OWN_PLACES = {
    "aoe": [
        *(
            (f"order=ESP for=attack {word}", "attack Rin Ogre skill=Fuzz")
            for word in ("mod=$", "extra-rd=$", "power=$", "protection=$", "release=$")
        ),
        ("order=ESP for=evade mod=$", "attack Ogre Rin def-skill=Fuzz"),
        ("passive boost=rd:$", "check Rin vs=20"),
        ("passive boost=critical:$", "attack Rin Ogre"),
        ("passive boost=evade:$ on=opponents", "attack Rin Ogre"),
        ("passive when=hit protection=$", "attack Ogre Rin"),
        ("for=free deals=$", "use Rin Fuzz Ogre"),
    ],
    "psychic": [
        ("element=fire damage=$", "attack Rin Ogre skill=Fuzz"),
        ("passive when=hitting power=$", "attack Rin Ogre"),
        ("passive when=hit protection=$", "attack Ogre Rin"),
        ("passive boost=pk:$", "check Rin stat=pk"),
    ],
    "verse": [
        ("mp=1 stat=magic damage=$", "cast Rin Fuzz Ogre"),
        ("mp=1 stat=magic heal=$", "cast Rin Fuzz 葵"),
    ],
    "noisyblue": [("heal=$", "use Rin Fuzz 葵")],
}
EXPORTS = ("lines", "csv", "ccfolia", "udonarium", "xlsx")


def places(game):
    """Return the words of skills with `$` for an amount, each with a line that sets it off."""
    strike = STRIKES[game].format("Rin", "Ogre")
    return [
        ("passive when=dealt deals=$ on=other", strike),
        ("passive when=dealt heal=$", strike),
        (f"passive when=dealt boost={STATS[game]}:$", strike),
        (f"passive boost={STATS[game]}:$", strike),
        ("when=damaged heal=$", "damage Rin 5 by=Ogre"),
        *OWN_PLACES[game],
    ]


def assert_usable(table, line, file_format, folder):
    """Show Rin's newest skill, weigh and take a line that sets it off, and export her."""
    rin = table.who("Rin")
    assert_worded(table.game, [describe_skill(table, rin.sheet.skills[-1])])
    assert stands(table, "show Rin")

    path = folder / "Rin"
    path.write_bytes(export_characters(table, file_format, ["Rin"]).contents)
    again = table_with(game=table.game.name)
    again.do_all(plan_from_files(again, [str(path)]).commands())
    assert sheet(table.game, again.who("Rin")) == sheet(table.game, rin)

    run(table, f"odds {line}")
    if "attack" in table.grammar:
        run(table.trial_copy(), "forecast runs=1")
    result = run(table, line)
    if isinstance(result, Refusal):
        assert result.message.key == "dice.too-many"
    if table.state.pending:
        assert stands(table, "react")
    Seat(table.store, rin.id).look(2).sheet()


def skill_is_accepted(draw, folder, amounts, conditions):
    """Enter a skill with an amount and a condition. If it is accepted, put it to use."""
    game = draw(one_of(*GAMES))
    table = table_in(game, draw(one_of("no fight", "own turn")))
    words, line = draw(one_of(*places(game)))
    words = words.replace("$", quote(draw(amounts))) + f" if={quote(draw(conditions))}"
    force = draw(mostly(one_of(""), one_of("force")))
    if not stands(table, f"skill Rin Fuzz {words} {force}"):
        return False
    assert_usable(table, f"{line} force", draw(one_of(*EXPORTS)), folder)
    return True


def test_an_amount_is_refused_or_usable(tmp_path):
    def check(draw):
        return skill_is_accepted(draw, tmp_path, AMOUNTS, one_of("none"))

    fuzz(check, rounds=2, accepting=0.25)


def test_a_condition_is_refused_or_usable(tmp_path):
    def check(draw):
        return skill_is_accepted(draw, tmp_path, one_of("2"), CONDITIONS)

    fuzz(check, rounds=1.5, accepting=0.25)


def test_an_amount_in_an_action_gives_a_result_or_a_refusal():
    def check(draw):
        game = draw(one_of(*GAMES))
        lines = ["damage Rin,Ogre $ by=葵", "heal Rin $", "add Imp kind=enemy template hp-dice=$"]
        if "damage=3" in STRIKES[game]:
            lines.append(STRIKES[game].format("Rin", "Ogre").replace("damage=3", "damage=$"))
        table = table_in(game)
        line = draw(one_of(*lines)).replace("$", quote(draw(AMOUNTS)))
        run(table, f"odds {line}")
        if not stands(table, line):
            return False
        assert table.read(table.store.entry(table.store.head.count).line) == table.read(line)
        if table.called("Imp"):
            assert stands(table, "encounter Pack Imp:2")
            run(table, "fight encounter=Pack")
        assert all(0 <= who.hp <= who.max_hp for who in table.state.roster)
        return True

    fuzz(check, rounds=3, accepting=0.25)
