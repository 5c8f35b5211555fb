"""A form starts on what the GM probably means, or says why it will do less."""

import pytest

from aoe_tui.core.rules.fight import order
from aoe_tui.forms.model import FormModel
from aoe_tui.forms.next_move import likely_patient, next_actor, next_move
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator
from aoe_tui.odds.form_odds import form_odds
from tests.support.tables import demo_table, said, table_with

MEI_FIRST = "initiative totals=Mei:99,Ghoul1:98,Rin:97,天城葵:3,黒田:2,鬼蜘蛛:1,Ghoul2:0"


def demo(*lines):
    table = demo_table()
    for line in lines:
        table.run(line)
    return table


def form(table, verb, **given):
    return FormModel(table, table.grammar[verb], given)


def line_of(model):
    return model.table.format_command(model.command)


def field(model, key):
    if not model.expanded:
        model.toggle_more()
    return next(field for field in model.fields if field.argument.key == key)


def listed(model, key):
    return [choice.text for choice in field(model, key).prefill.choices]


def warnings(model):
    translator = Translator(model.table.game)
    return " ".join(translator(hint.message) for hint in model.preview.hints if hint.warns)


def enter(table, selected=None):
    command = next_move(table, next_actor(table, selected and table.who(selected)))
    return command and form(table, command.verb, **command.values)


def test_preparation_starts_on_the_prep_skill_and_never_on_another_with_a_cost():
    table = demo(
        "skill Mei Miracle order=JC for=free boost=attack:9 uses=1",
        "skill Mei Stretch order=JC for=prep boost=evade:2 uses=1",
    )
    assert line_of(form(table, "use", who="Mei")) == "use Mei Stretch Mei"
    table.run("use Mei Stretch")
    model = form(table, "use", who="Mei")
    assert listed(model, "what") == ["Miracle"]
    assert model.input_error


def test_someone_with_nothing_to_prepare_is_told_who_has():
    table = demo()
    note = field(form(table, "use", who="Rin"), "what").prefill.note
    assert Translator(table.game)(note) == "nothing now; try 黒田"


def test_a_prep_skill_is_not_listed_once_the_turns_have_begun():
    assert listed(form(demo(MEI_FIRST), "use", who="黒田"), "what") == []


def test_spent_skills_and_support_are_not_listed():
    table = demo(
        "skill Rin Once order=ESP for=attack,evade uses=1",
        "skill Rin Dear order=ESP for=attack,evade cost=99",
        "skill Mei Cheer uses=1",
        "check Rin for=attack skill=Once support=Mei:Cheer",
        MEI_FIRST,
    )
    model = form(table, "attack", who="Rin")
    assert listed(model, "skill") == ["Blast", "Nova"]
    assert "support" not in [field.argument.key for field in model.fields]
    table.run("attack Ghoul1 Rin declare force")
    assert listed(form(table, "defend"), "skill") == ["Blink"]


def test_a_spent_weapon_gives_way_to_bare_hands():
    table = demo("item Mei Pie category=melee value=1 equipped uses=1", "set 鬼蜘蛛 evade=-99")
    table.run("attack Mei 鬼蜘蛛 force")
    table.run(MEI_FIRST)
    model = enter(table)
    assert line_of(model) == "attack Mei 鬼蜘蛛 weapon=none"
    assert not model.preview.refusal


def test_healing_starts_on_who_needs_it_most():
    table = demo(MEI_FIRST, "damage Rin 3", "damage 黒田 9", "damage Ghoul1 8")
    assert line_of(form(table, "use", who="Mei")) == "use Mei Patch 黒田"
    assert likely_patient(table, "heal", table.who("Mei")).name == "黒田"
    assert likely_patient(table, "heal", table.who("Rin")).name == "Rin"
    table.run("damage Rin 99")
    assert line_of(form(table, "use", who="Mei")) == "use Mei Patch Rin"


def test_a_cure_starts_on_who_has_the_status():
    table = demo(MEI_FIRST, "status 天城葵 poison")
    assert line_of(form(table, "use", who="Mei")) == "use Mei Stim 天城葵"
    assert likely_patient(table, "cure", table.who("Mei")).name == "天城葵"


def test_nothing_is_chosen_that_would_be_wasted():
    table = demo(MEI_FIRST)
    assert form(table, "use", who="Mei").input_error
    model = form(table, "use", who="Mei", what="Stim")
    assert warnings(model) == "Stim would do nothing for Mei."


@pytest.mark.parametrize(
    ("words", "target"),
    [
        ("gives=blind:1", "Ghoul1"),
        ("boost=evade:-5", "Ghoul1"),
        ("deals=3", "Ghoul1"),
        ("gives=haste:1", "Rin"),
        ("gives=madness:1 boost=attack:3", "Rin"),
        ("boost=attack:3 on=other", "天城葵"),
    ],
)
def test_harm_starts_on_a_standing_foe_and_help_on_the_party(words, target):
    table = demo(MEI_FIRST, "status 鬼蜘蛛 down", f"skill Rin Trick order=ESP for=action {words}")
    model = form(table, "use", who="Rin")
    assert line_of(model) == f"use Rin Trick {target}"
    assert "鬼蜘蛛" not in listed(model, "targets")


def with_encounters(*lines):
    names = ("Alley", "Bridge", "Cellar", "Dock")
    encounters = [f"encounter {name} Rat" for name in names]
    return table_with(
        "add Rin orders=ESP,AI,DI", "add Rat kind=enemy template", *encounters, *lines
    )


def test_reinforcements_start_past_what_was_skipped_and_what_comes_as_a_wave():
    table = with_encounters("encounter Bridge then=Cellar", "fight encounter=Bridge")
    model = form(table, "join")
    assert line_of(model) == "join Dock"
    assert listed(model, "names")[:4] == ["Dock", "Alley", "Cellar", "Bridge"]
    table.run("join Dock")
    assert form(table, "join").input_error


def test_a_wave_that_is_brought_in_early_does_not_come_again():
    table = with_encounters("encounter Alley then=Bridge", "fight encounter=Alley", "join Bridge")
    table.run("damage foes 99")
    assert table.state.fight.winner == "party"


def test_a_fight_with_no_foes_on_the_roster_starts_on_the_next_encounter():
    model = form(with_encounters("fight encounter=Bridge", "damage foes 99"), "fight")
    assert line_of(model) == "fight encounter=Cellar"
    model.put(field(model, "encounter"), "")
    assert line_of(model) == "fight"


def test_a_hasted_attack_says_why_it_has_no_skill():
    model = enter(demo(MEI_FIRST, "status Rin haste", "pass"), "Rin")
    assert line_of(model) == "attack Rin 鬼蜘蛛"
    assert warnings(model) == "No skill is chosen: in a hasted action each one costs an UP."


def test_enter_is_for_whoever_may_act_wherever_the_cursor_is():
    assert line_of(enter(demo(MEI_FIRST), "Ghoul2")) == "attack Mei 鬼蜘蛛"


def test_a_one_more_with_no_skill_left_opens_on_passing():
    table = demo(MEI_FIRST, "set 鬼蜘蛛 evade=999", "attack Mei 鬼蜘蛛", "decline")
    model = enter(table)
    assert line_of(model) == "pass Mei"
    assert "no attack skill for this One More, which bars Pratfall" in warnings(model)
    table.run("skill Mei Encore order=JC for=attack up")
    model = enter(table)
    assert line_of(model) == "attack Mei 鬼蜘蛛"
    assert "Pratfall earned this One More, and no other is free" in warnings(model)


def test_someone_bound_is_offered_a_pass():
    model = enter(demo(MEI_FIRST, "status Mei bound"))
    assert line_of(model) == "pass Mei"
    assert "Mei is bound" in warnings(model)


@pytest.mark.parametrize(
    ("change", "ending"),
    [
        ("evade=9999", "it cannot hit"),
        ("evade=0 defence=99", "but it deals no damage"),
        ("evade=0", "damage on average"),
    ],
)
def test_an_attack_says_if_it_cannot_hit_or_cannot_hurt(change, ending):
    table = demo(MEI_FIRST, f"set 鬼蜘蛛 {change}")
    [chance] = form_odds(table.game, table.store.head.state, enter(table).command).chances
    assert Translator(table.game)(chance).endswith(ending)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("gives=paralysis:1", "with no RD to lose"),
        ("gives=absorb:1", "they have no defence to spare"),
        ("boost=rd:-3", "their stat block gives their attack and evasion"),
        ("boost=critical:1 turns=1", "their stat block gives their attack and evasion"),
    ],
)
def test_what_does_nothing_to_a_stat_block_says_so(words, reason):
    table = demo(f"skill Rin Trick order=ESP for=free {words}")
    assert reason in said(table, "use Rin Trick Ghoul1")
    assert "is not affected" not in said(table, "use Rin Trick 黒田")


def test_an_attack_warns_of_a_status_that_would_do_nothing():
    table = demo(MEI_FIRST, "skill Mei Pratfall gives=paralysis:1")
    assert "鬼蜘蛛 is not affected by paralysis" in warnings(enter(table))


def test_extra_rd_on_a_stat_block_are_warned_of():
    table = demo(MEI_FIRST, "pass", "skill Ghoul1 Claw for=attack extra-rd=3")
    assert "Claw adds no RD" in warnings(enter(table))


@pytest.mark.parametrize("game", GAMES)
def test_statuses_are_cleared_after_a_fight_in_one_action(game):
    table = demo_table(game)
    if not table.state.running:
        table.run("fight")
    name = table.state.standing("party")[0].name
    table.run("status party Soaked custom")
    assert "The fight is still on" in said(table, "recover")
    table.run("end")
    assert not order.waiting(table)
    assert line_of(enter(table)) == "recover"
    assert f"{name} is rid of Soaked." in said(table, "recover")
    assert enter(table) is None
    assert "no status to clear" in said(table, "recover")
    table.run("undo")
    assert all(who.has("Soaked") for who in table.state.standing("party"))


def test_clearing_leaves_wounds_and_foes_and_rolls_no_fall():
    table = demo("status Rin,Ghoul1 flight", "status Rin maimed", "end")
    assert table.run("recover").result["cleared"] == {"Rin": ["flight"]}
    assert (table.who("Rin").hp, table.who("Rin").statuses) == (16, {"maimed": 1})
    assert table.who("Ghoul1").has("flight")
