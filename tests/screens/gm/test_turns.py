"""In the psychic game, Verse World and NoisyBlue, a form's defaults make a whole turn."""

import pytest

from aoe_tui.core.rules.fight import order
from aoe_tui.forms.model import MAX_BOXES, FormModel
from aoe_tui.i18n.translator import Translator
from tests.support.tables import demo_table, seeds, table_with

GAMES = ("psychic", "verse", "noisyblue")
MAX_TURNS = 150


def form_of(table, verb, who):
    slot = table.grammar[verb].slots[0]
    return FormModel(table, table.grammar[verb], {slot.key: slot.read(who)})


def line_of(table, verb, who):
    return table.format_command(form_of(table, verb, who).command)


@pytest.mark.parametrize("seed", seeds(1, long=4))
@pytest.mark.parametrize("game", GAMES)
async def test_enter_alone_plays_the_demos_fight_to_its_end(open_app, game, seed):
    async with open_app(demo=game) as gm:
        gm.table._random.seed(seed)
        assert "prep skills" not in gm.sees
        for _ in range(MAX_TURNS):
            if not gm.table.state.running:
                break
            await gm.answer("\n", "\n")
            assert not gm.app.screen.form.model, gm.sees
        assert gm.table.state.fight.winner


@pytest.mark.parametrize("game", GAMES)
def test_each_form_opens_small_and_works_from_its_defaults(game):
    table = demo_table(game)
    table.run("initiative")
    for _ in table.state.roster:
        [who] = order.ready(table)
        verbs = [table.game.main_verb, "check", "oppose"]
        if any(getattr(skill, "is_spell", False) for skill in who.sheet.skills):
            verbs.append("cast")
        for verb in verbs:
            form = form_of(table, verb, who.name)
            assert len({field.argument.key for field in form.fields}) <= MAX_BOXES
            assert form.preview.refusal is None, table.format_command(form.command)
            assert not any(hint.message.key == "contest.untrained" for hint in form.preview.hints)
        table.run("pass")


async def test_a_spell_takes_the_turn_in_one_form(open_app):
    async with open_app(demo="verse") as gm:
        await gm.type("a\npm\n")
        assert [who.name for who in order.ready(gm.table)] == ["Warlock"]
        await gm.type("z")
        assert gm.table.who("Warlock").hp == 30
        assert [who.name for who in order.ready(gm.table)] == ["リナ"]


def test_the_cast_form_leaves_out_a_spell_that_cannot_be_paid_for():
    table = table_with(
        "add Al mp=3", "skill Al Nova mp=9 damage=9", "skill Al Dart mp=1 damage=1", game="verse"
    )
    [field] = [f for f in form_of(table, "cast", "Al").fields if f.argument.key == "spell"]
    assert [choice.text for choice in field.choices] == ["Dart"]


def test_a_stat_takes_the_place_of_the_skill_that_the_form_started_on():
    table = demo_table("noisyblue")
    table.run("initiative")
    form = form_of(table, "clash", "Ann")
    form.put(next(field for field in form.fields if field.argument.key == "stat"), "wits")
    assert "skill" not in form.command.values
    assert form.preview.refusal is None


@pytest.mark.parametrize(
    ("key", "text", "defence"),
    [
        ("def-stat", "luck", "def-stat=luck def-skill=Sword"),
        ("def-skill", "no", "def-stat=agility def-skill=none"),
    ],
)
def test_changing_half_of_a_defence_keeps_the_other_half(key, text, defence):
    table = demo_table("verse")
    form = form_of(table, "clash", "Bandit1")
    form.put(next(field for field in form.fields if field.argument.key == key), text)
    assert defence in table.format_command(form.command)


WEAKNESSES = (
    "add Kai pk=60 esp=60 damage=3",
    "skill Kai Frost element=ice damage=4",
    "skill Kai Flare element=fire damage=3",
    "skill Kai Nova element=fire damage=9 uses=1",
    "add Yeti kind=enemy immune=ice",
    "add Imp kind=enemy weak=fire resist=physical",
)


def test_the_psychic_attack_starts_on_a_weakness_with_a_free_skill():
    table = table_with(*WEAKNESSES, game="psychic")
    assert line_of(table, "attack", "Kai") == "attack Kai Imp skill=Flare"
    hints = [hint.message for hint in form_of(table, "attack", "Kai").preview.hints]
    assert "fire: Imp is weak to it. physical: Imp resists it." in map(
        Translator(table.game), hints
    )


def test_advice_says_why_and_weighs_the_skill_that_the_form_starts_on():
    table = table_with(*WEAKNESSES, game="psychic")
    answer = Translator(table.game).sentences(table.run("advise attack Kai Imp").events)
    assert "skill=Flare  (free)  fire: Imp is weak to it." in answer


def test_advice_to_spend_nothing_clears_the_skill_that_the_form_started_on():
    form = form_of(table_with(*WEAKNESSES, game="psychic"), "attack", "Kai")
    form.take({})
    assert form.command.values.get("skill") is None
