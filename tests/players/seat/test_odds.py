"""A seat's odds are true ones, and tell nothing of a foe."""

import pytest

from tests.support.seats import fight_table, party_table, seat_of, told
from tests.support.tables import demo_table


def test_an_attack_has_the_curve_of_their_own_total_and_no_chance():
    table = fight_table()
    result = seat_of(table, "Rin").run("odds attack Rin Ogre skill=Nova").result
    assert result["chance"] is None
    for target in (20, 40, 60):
        true = table.run(f"odds check Rin for=attack skill=Nova vs={target}").result["chance"]
        reached = sum(weight for total, weight in result["totals"] if total >= target)
        assert reached == pytest.approx(true, abs=1e-4)
    assert "Guess the other side" in told(table, "Rin", "advise attack Rin Ogre")


def test_a_right_guess_gives_the_gms_chance():
    table = fight_table("set Ogre evade=33")
    true = table.run("odds attack Rin Ogre").result["chance"]
    assert 0 < true < 1
    assert seat_of(table, "Rin").run("odds attack Rin Ogre vs=33").result["chance"] == true


def test_a_defence_has_the_true_chance_against_the_announced_total_and_advice():
    table = party_table("attack Ogre Rin")
    seat = seat_of(table, "Rin")
    assert seat.run("odds defend").result["chance"] == table.run("odds defend").result["chance"]
    options = seat.run("advise defend").result["options"]
    assert "Slip" in options[0]["words"]
    for option in options:
        assert set(option) == {"words", "chance", "cost"} and "Cheer" not in option["words"]
        true = table.run(f"odds defend {option['words']}").result["chance"]
        assert option["chance"] == pytest.approx(true)


def test_advice_takes_support_that_is_on_offer_and_can_be_sent_as_it_is():
    table = party_table("set Ogre hit=55", "offer Mei Cheer", "attack Ogre Rin")
    seat = seat_of(table, "Rin")
    view = seat.look()
    best = view.advice(view.prompts()[0].answers[0].command)[0]
    assert best.command.values["support"] == ("Mei:Cheer",) and not best.needs_form
    assert seat.do(best.command, view.stamp).saved


def test_the_curve_of_fleeing_is_their_own_although_the_pursuer_rolls_first():
    table = fight_table()
    seat = seat_of(table, "Rin")
    assert (
        seat.run("odds flee").result["mean"] == seat.run("odds check Rin for=speed").result["mean"]
    )


def test_a_form_says_nothing_that_rests_on_a_foes_blank_sheet():
    table = demo_table("psychic")
    form = seat_of(table, "Kai").look().form("oppose", {})
    assert [hint.message.key for hint in form.preview.hints] == ["hint.rolls"]
    assert "only the GM knows" in told(table, "Kai", "odds oppose Kai Imp1 stat=will")
