"""Changing a number by a line such as `:HP-3`, or by `extra` with `+=` and `-=`."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aoe_tui.core.messages import Refusal
from aoe_tui.forms.model import FormModel
from aoe_tui.i18n.translator import Translator
from aoe_tui.logs.formats import FORMATS, export_log
from tests.support.tables import said, table_with


def rin(*lines):
    return table_with(
        "add Rin orders=ESP,AI,DI rd=ESP:4 attack=3 max-hp=12 hp=9",
        "extra Rin SAN 50",
        "extra Rin パワー ５",
        "extra Rin slot-1 2",
        "extra Rin memo tall",
        *lines,
    )


def in_a_fight():
    return rin("add Ogre kind=boss hp=77788 attack=777", "extra Ogre SAN 77700", "fight")


def players_log(table, log_format="text"):
    return export_log(table, "Saga", log_format, "all", players=True)


@pytest.mark.parametrize(
    ("line", "name", "wanted"),
    [
        (":HP-3", "hp", 6),
        ("：ＨＰー３", "hp", 6),
        (":hp - 1d6 + 2 fire dice=5", "hp", 6),
        (":HP-7/2", "hp", 6),
        (":HP-=3", "hp", 6),
        (":HP-(1-5)", "hp", 9),
        (":HP+(1-5)", "hp", 9),
        (":HP+99", "hp", 12),
        (":HP={max-hp}/2", "hp", 6),
        (":max-hp-1", "max-hp", 11),
        (":攻撃力+2", "attack", 5),
        (":ESP-1", "ESP", 3),
        (":SAN=3d6*5 dice=1,2,3", "SAN", 30),
        (":SAN-60", "SAN", -10),
        (":SAN--2", "SAN", 52),
        (":パワーー２", "パワー", 3),
        (":slot-1-1", "slot-1", 1),
        (":memo=170", "memo", 170),
        (":HP-1 :SAN-1 :SAN-1 horror", "SAN", 48),
    ],
)
def test_a_change_is_made_to_the_value_that_a_reference_reads(line, name, wanted):
    table = rin()
    assert table.run(f"{line} as=Rin").result["value"] == wanted
    assert table.run(f"roll c({{{name}}}) as=Rin").result["total"] == wanted


@pytest.mark.parametrize(
    ("change", "same"),
    [
        (":HP-3 as=Rin", "damage Rin 3"),
        (":HP-9 as=Rin", "damage Rin 9"),
        (":HP+2 as=Rin", "heal Rin 2"),
        (":HP=11 as=Rin", "heal Rin 2"),
        (":HP-77788 as=Ogre", "damage Ogre 77788"),
    ],
)
def test_a_change_of_hp_goes_as_damage_and_healing_do(change, same):
    changed, other = in_a_fight(), in_a_fight()
    for table in (changed, other):
        table.run("initiative")
    assert changed.run(change).events[1:] == other.run(same).events[1:]
    assert changed.store.head.state == other.store.head.state


def test_a_change_of_rd_lasts_the_session_as_with_set():
    changed = rin(":ESP-1 as=Rin")
    assert changed.store.head.state == rin("set Rin rd-=ESP:1").store.head.state


@pytest.mark.parametrize(
    ("line", "logged"),
    [
        (
            ":SAN-1d6 horror dice=4 as=Rin",
            "Rin, SAN: -1D6[4*] = -4 (horror). Rin: SAN 50 to 46.",
        ),
        (":max-hp=5 as=Rin", "Rin: Max HP 12 to 5. Rin has 5/5 HP."),
        ("extra Rin san +=2", "Rin: SAN 50 to 52."),
    ],
)
def test_the_log_says_what_changed(line, logged):
    assert said(rin(), line) == logged


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (":HP-3", "Add as=NAME"),
        (":コーヒーー1 as=Rin", "no number called コーヒー,"),
        (":HP-1 :Luck=-1 as=Rin", "no number called Luck,"),
        ("roll :HP- as=Rin", '":HP-" is not a change'),
        (":HP-１ダメージ as=Rin", '"１ダメージ" is not dice'),
        (":HP-1 by=Rin as=Rin", "no by="),
        (":memo+1 as=Rin", 'memo is "tall"'),
        (":ESP-5 as=Rin", "is 4, and cannot become -1"),
        (":HP-1 as=Imp", "bestiary"),
        ("extra Rin memo +=1", 'memo is "tall"'),
        ("extra Rin Luck -=1", "no extra value called Luck"),
        ("extra Rin SAN 3 +=1", "neither a new value nor drop"),
        ("extra Rin SAN +=1 drop", "neither a new value nor drop"),
    ],
)
def test_a_refusal_gives_the_cause_and_changes_nothing(line, reason):
    table = rin("add Imp kind=enemy template")
    before = table.store.head
    assert reason in said(table, line)
    assert table.store.head == before


@pytest.mark.parametrize(("typed", "kept"), [('"+=3"', "+=3"), ("-3", "-3"), ("+", "+")])
def test_an_extras_text_stays_text(typed, kept):
    table = rin(f"extra Rin SAN {typed}")
    table.run("amend 1 add Rin orders=MW,AI,DI")
    assert table.who("Rin").extras["SAN"] == kept


def test_an_amendment_replays_a_change_on_the_new_value():
    table = rin("extra Rin SAN -=5")
    rolled = table.run(":SAN-1d20 as=Rin").result["total"]
    table.run("amend 2 extra Rin SAN 80")
    assert table.who("Rin").extras["SAN"] == str(75 + rolled)


def test_players_see_a_change_to_one_of_the_party():
    table = rin(":SAN-1d6 as=Rin dice=4", "extra Rin SAN +=1")
    assert "SAN 50 to 46" in players_log(table)
    assert "SAN 46 to 47" in players_log(table)


@pytest.mark.parametrize(
    "line",
    [
        ":SAN-1 as=Ogre",
        ":SAN=1d1*77701 as=Ogre",
        ":attack+0 as=Ogre",
        ":HP=11 as=Ogre",
        ":HP-1 {HP} as=Ogre",
        ":HP-1d1*{attack}+776 as=Ogre",
        ":max-hp-1 as=Ogre",
        "extra Ogre SAN +=1",
        "secret roll :SAN=777 as=Rin",
        "secret extra Rin SAN +=7720",
    ],
)
def test_players_never_see_a_foes_values_or_a_secret_change(line):
    table = in_a_fight()
    assert "777" in said(table, line)
    for log_format in FORMATS:
        assert "777" not in players_log(table, log_format)


def test_an_extra_that_was_given_in_secret_stays_secret():
    table = rin("secret extra Rin Curse 5", ":Curse+1d6 as=Rin", "extra Rin Curse -=1")
    assert "Curse" not in players_log(table)


def test_a_change_does_not_give_away_a_value_that_was_set_in_secret():
    table = rin("secret extra Rin SAN 777", ":HP-1d1*{SAN}/100 as=Rin", ":SAN-1 as=Rin")
    assert table.who("Rin").extras["SAN"] == "776"
    assert "Rin       loses 7 HP" in players_log(table)
    assert "777" not in players_log(table)


def test_the_form_of_extra_adds_and_takes_off_for_a_number_only():
    def fields(form):
        return {field.argument.key: field for field in form.fields}

    table = rin()
    form = FormModel(table, table.grammar["extra"], {"who": "Rin"})
    form.put(fields(form)["label"], "memo")
    assert "-" not in fields(form)
    form.put(fields(form)["label"], "SAN")
    form.put(fields(form)["-"], "4")
    assert table.format_command(form.command) == "extra Rin SAN -=4"
    assert Translator(table.game).sentences(form.preview.events) == "Rin: SAN 50 to 46."


PIECES = [*":：-+=ー ()/*19d", "HP", "SAN", "memo", "ESP", "max-hp", "limbs", "{SAN}", "9" * 15]


@settings(max_examples=settings().max_examples * 30)
@given(
    st.sampled_from([":", ":HP", ":HP-", ":SAN=", ":ESP+", ":limbs+"]),
    st.lists(st.sampled_from(PIECES), max_size=6),
)
def test_any_change_gives_a_result_or_a_refusal(start, pieces):
    table = rin()
    translator = Translator(table.game, "ja")
    try:
        reply = table.run(f"roll {start}{''.join(pieces)} as=Rin")
    except Refusal as refusal:
        assert translator(refusal.message)
    else:
        assert translator.sentences(reply.events)
        assert 0 <= table.who("Rin").hp <= table.who("Rin").max_hp
