"""Undo, redo, amend, pasted lines and scripts, with actions that stop at offers."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aoe_tui.core.messages import Refusal
from aoe_tui.games.registry import GAMES
from aoe_tui.session.batch import run_as_one_action
from aoe_tui.session.history import newest_first
from aoe_tui.session.script import play_atomically
from aoe_tui.session.table import Table
from tests.support.random_skills import table_with_random_skills
from tests.support.tables import random_line, refusal_of, said, table_with

COVER = (
    "add Rin kind=ally hp=30 evade=1",
    "add Goro kind=ally hp=30 defence=3 evade=1",
    "add Ogre kind=boss hp=40 attack=9 hit=50 evade=1",
    "skill Goro Cover when=ally-hit cover uses=2",
)
LUCK = ("add Rin orders=ESP,AI,DI", "skill Rin Luck when=failed reroll uses=2")
ATTACK = len(COVER) + 1
"""The number of the first action after `COVER`."""


def hp(table):
    return {who.name: who.hp for who in table.state.roster if who.side == "party"}


def offers(table):
    return table.run("show fight").result["offers"]


def standing(table):
    return [item.entry for item in newest_first(table.store) if item.stands][::-1]


def test_each_answer_is_undone_and_redone_by_itself():
    table = table_with(*COVER, "skill Goro Brace when=hit protection=1d6")
    states = [table.store.head.state]
    for line in ("attack Ogre Rin", "react Goro Cover", "note waiting", "react Goro Brace"):
        table.run(line)
        states.append(table.store.head.state)
    for state in states[-2::-1]:
        table.run("undo")
        assert table.store.head.state == state
    for state in states[1:]:
        table.run("redo")
        assert table.store.head.state == state


def test_notes_and_rolls_leave_the_waiting_action_as_it_is():
    table = table_with(*COVER, "fight", "secret end", "attack Ogre Rin")
    waiting = table.store.head.state
    for line in ("note hm", "secret note hm", "roll 2d6", "roll S2d6", "roll 1d6 as=Rin"):
        table.run(line)
        assert table.store.head.state == waiting
    assert "An offer waits" in said(table, "roll :HP-3 as=Rin")
    table.run("react")
    assert hp(table) == {"Rin": 30, "Goro": 24}


def test_the_reason_is_logged_once_with_the_line_that_gave_it():
    table = table_with(*COVER)
    assert "ambush" in said(table, "attack Ogre Rin why=ambush")
    answer = said(table, "react why=oath")
    assert "oath" in answer
    assert "ambush" not in answer


@pytest.mark.parametrize(("words", "total"), [("total=40", 40), ("dice=5,4", 16)])
def test_a_player_rerolls_with_their_own_dice(words, total):
    table = table_with(*LUCK, "set Rin rolls=table", "check Rin vs=15 dice=1,2")
    assert "Rin" in refusal_of(lambda: table.run("react"))
    assert table.run(f"react {words}").result["total"] == total
    table.run("amend 4 check Rin vs=14 dice=1,3")
    assert standing(table)[-1].result["total"] == total


def test_the_app_rerolls_for_a_player_who_says_auto():
    table = table_with(*LUCK, "set Rin rolls=table", "check Rin vs=99 total=9")
    assert len(table.run("react auto").result["dice"]) == 2


@pytest.mark.parametrize(
    "lines",
    [
        ["check Rin vs=15 dice=1,2,5,4"],
        ["check Rin vs=15 dice=1,2", "react dice=5,4,3"],
        ["check Rin vs=15 dice=1,2", "decline dice=3"],
    ],
)
def test_faces_that_are_left_over_are_refused(lines):
    table = table_with(*LUCK, *lines[:-1])
    assert "left over" in refusal_of(lambda: table.run(lines[-1]))


def test_an_amendment_keeps_an_answer_and_its_dice():
    table = table_with(*COVER, "skill Rin Brace when=hit protection=4d6", "attack Ogre Rin")
    table.run("decline")
    faces = table.run("react").result["dice"]
    table.run("amend 3 add Ogre kind=boss hp=40 attack=29 hit=50")
    assert standing(table)[-1].result["dice"] == faces
    assert hp(table)["Rin"] == 1 + sum(faces)


def test_an_answer_keeps_its_dice_when_another_roll_comes_ahead_of_it():
    table = table_with(
        *COVER[:3],
        "skill Rin Brace when=hit protection=4d6",
        "note for now",
        "attack Ogre Rin power=20",
    )
    faces = table.run("react").result["dice"]
    table.run("amend 5 skill Ogre Rage passive when=hitting power=1d6")
    attack, answer = standing(table)[-2:]
    assert (len(attack.dice), answer.result["dice"]) == (1, faces)


def test_an_amendment_that_leaves_a_react_no_offer_is_refused():
    table = table_with(*COVER, "attack Ogre Rin", "react Goro Cover")
    head = table.store.head
    for text in ("4 drop", f"{ATTACK} drop", f"{ATTACK} attack Ogre Rin total=0"):
        assert "Action 6 (react Goro Cover) would no longer" in said(table, f"amend {text}")
    assert table.store.head == head


def test_an_amendment_declines_an_offer_that_it_brings_about():
    table = table_with(*COVER[:3], "note for now", "attack Ogre Rin", "heal Rin 1")
    assert "Amended" in said(table, f"amend 4 {COVER[3]}")
    assert (hp(table), offers(table)) == ({"Rin": 22, "Goro": 30}, [])
    assert "Amended" in said(table, "amend 1 add Rin kind=ally hp=20 evade=1")
    assert hp(table) == {"Rin": 12, "Goro": 30}


def test_a_new_offer_ahead_of_one_that_was_taken_is_declined():
    table = table_with(*COVER, "note for now", "attack Ogre Rin", "react")
    table.run("amend 5 skill Ogre Rage when=hitting power=5")
    assert (hp(table), offers(table)) == ({"Rin": 30, "Goro": 24}, [])


@pytest.mark.parametrize("words", ["", "dice=1,2,3"])
def test_a_decline_with_nothing_left_is_harmless_and_its_dice_are_kept(words):
    table = table_with(*COVER, "skill Ogre Thorns passive when=dealt on=other deals=3d6")
    table.run("attack Ogre Rin")
    table.run(f"decline {words}")
    before = hp(table)
    for line in ("note gone", COVER[3], "note gone again"):
        assert "Amended" in said(table, f"amend 4 {line}")
        assert (hp(table), offers(table)) == (before, [])


def test_a_later_players_dice_are_kept_when_the_offer_ahead_of_them_goes():
    table = table_with(*LUCK, "add Mei orders=ESP,AI,DI", "set party rolls=table")
    table.run("check Rin,Mei vs=15 dice=1,2")
    table.run("decline dice=5,4")
    table.run("amend 2 drop")
    assert standing(table)[-2].result["dice"] == [1, 2, 5, 4]


def test_a_later_offer_is_still_taken_when_the_declined_one_ahead_of_it_goes():
    table = table_with(*COVER, "skill Rin Brace when=hit protection=4", "attack Ogre Rin")
    table.run("decline")
    table.run("react Rin Brace")
    table.run("amend 4 drop")
    assert hp(table)["Rin"] == 25
    table.run("amend 1 add Rin kind=ally hp=20 evade=1")
    assert (hp(table)["Rin"], offers(table)) == (15, [])


def test_an_answer_is_amended_to_the_other_and_back():
    table = table_with(*COVER, "attack Ogre Rin", "react", "damage Rin 1")
    taken = table.store.head.state
    table.run("amend 6 decline")
    assert hp(table) == {"Rin": 20, "Goro": 30}
    table.run("amend 6 react Goro Cover")
    assert table.store.head.state == taken
    table.run("undo")
    assert hp(table) == {"Rin": 20, "Goro": 30}


@pytest.mark.parametrize("answer", ["react", "decline"])
def test_dropping_the_last_answer_opens_its_offer_again(answer):
    table = table_with(*COVER, "attack Ogre Rin", answer, "note hm", "amend 6 drop")
    assert offers(table) == ["Goro:Cover"]
    assert table.run("react").result["damage"] == 6


def test_dropping_a_react_that_play_has_gone_past_declines_its_offer():
    table = table_with(*COVER, "attack Ogre Rin", "react", "damage Rin 1")
    assert "to (decline)" in said(table, "amend 6 drop")
    assert hp(table) == {"Rin": 20, "Goro": 30}
    assert "An offer waits" in said(table, "amend 6 drop")


def test_an_ordinary_action_cannot_become_an_answer():
    table = table_with(*COVER, "damage Rin 1")
    assert said(table, "amend 5 decline") == "Nothing is on offer."


@pytest.mark.parametrize(
    ("text", "waits", "rin"),
    [
        ("3 add Ogre kind=boss attack=12 hit=50", True, 18),
        ("5 attack Ogre Rin power=1", True, 20),
        ("4 drop", False, 21),
        ("5 attack Ogre Goro", False, 30),
        ("5 drop", False, 30),
    ],
)
def test_amending_while_an_offer_waits(text, waits, rin):
    table = table_with(*COVER, "attack Ogre Rin", "roll 1d6", f"amend {text}")
    assert bool(offers(table)) == waits
    if waits:
        table.run("decline")
    assert hp(table)["Rin"] == rin


def test_only_the_last_pasted_line_may_stop_at_an_offer():
    table = table_with(*COVER)
    for rest in ("react", "heal Rin 1"):
        refusal = refusal_of(lambda rest=rest: run_as_one_action(table, f"attack Ogre Rin\n{rest}"))
        assert refusal.startswith("Line 1 stops at an offer (Goro:Cover), so nothing was done.")
    run_as_one_action(table, "add Imp kind=enemy attack=5 hit=50\nattack Imp Rin")
    refusal = refusal_of(lambda: run_as_one_action(table, "decline\nheal Rin 1"))
    assert "decline cannot be part of one action" in refusal
    table.run("react")
    assert hp(table) == {"Rin": 30, "Goro": 28}
    assert [who.name for who in table.state.roster].count("Imp") == 1


def test_an_answer_is_never_run_with_other_commands():
    table = table_with(*COVER, "attack Ogre Rin")
    commands = [table.read("react"), table.read("note lost")]
    assert "react cannot be part" in refusal_of(lambda: table.do_all(commands))


def test_a_script_answers_its_offers():
    table = table_with(*COVER)
    lines = [b"attack Ogre Rin", b"react Goro Cover", b"attack Ogre Rin", b"decline"]
    played = play_atomically(table, lines, keep_going=False)
    assert [line.outcome.result.get("damage") for line in played] == [None, 6, None, 9]


def test_an_offer_outlasts_a_restart_with_its_dice_and_its_secrecy(home):
    home.create("Saga", GAMES["aoe"])

    def run(line):
        with home.open("Saga") as campaign:
            table = Table(campaign)
            return table, table.run(line).result

    skills = ["skill Ogre Rage passive when=hitting power=3d6", "skill Goro Brace when=hit deals=1"]
    for line in (*COVER, *skills):
        run(line)
    _, attack = run("secret attack Ogre Rin")
    assert run("react Goro Cover")[1]["offers"] == ["Goro:Brace"]
    assert run("undo")[0].state.pending.answers == []
    run("redo")
    table, answer = run("decline")
    assert (answer["damage"], answer["dice"]) == (6 + sum(attack["dice"]), [])
    assert [entry.secret for entry in standing(table)[-3:]] == [True] * 3
    assert hp(run("amend 8 decline")[0])["Goro"] == 30


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=max(3, settings().max_examples // 5))
@given(st.integers(0, 10**9))
def test_amending_with_the_same_line_changes_nothing_among_random_skills(game, seed):
    random = Random(seed)
    table = table_with_random_skills(game, random)
    first = table.run("fight encounter=Early").result["action"]
    for _ in range(25):
        line = random_line(table, random, but=("undo", "redo", "amend", "session"))
        with suppress(Refusal):
            table.run(f"secret {line}" if random.random() < 0.15 else line)
    state, log = table.store.head.state, standing(table)
    played = [entry for entry in log if entry.number >= first]
    if not state["revealed"]:
        table.run(f"amend {first} {played[0].line}")
        assert table.store.head.state == state
        for now, then in zip(standing(table), log, strict=True):
            assert (now.events, now.dice, now.veil) == (then.events, then.dice, then.veil)

    for entry in random.choices(played, k=2):
        with suppress(Refusal):
            table.run(f"amend {entry.number} {random.choice(['drop', 'decline', 'react'])}")
    # Whatever that made of it, the rules are still those that it was played by.
    state = table.store.head.state
    table.run("amend 1 " + log[0].line)
    assert table.store.head.state == state
