"""The sentences that say what a skill does, and where they show."""

from random import Random

import pytest

from aoe_tui.core.rules.skills.sentences import describe_skill
from aoe_tui.i18n.translator import Translator
from tests.players.test_secrets import everything
from tests.support.random_skills import STAT_BLOCKS, table_with_random_skills
from tests.support.tables import said, table_with

PEOPLE = ("add Rin kind=ally hit=50", "add Wolf kind=enemy template", "add Imp kind=enemy evade=1")


def sentence(words, language="en", verb="skill"):
    table = table_with(*PEOPLE, f"{verb} Rin Thing {words}")
    [thing] = getattr(table.who("Rin").sheet, f"{verb}s")
    return Translator(table.game, language)(describe_skill(table, thing))


@pytest.mark.parametrize(
    ("words", "english", "japanese"),
    [
        (
            "passive when=dealt heal={amount}/2 uses=1 per=fight",
            "When they deal damage, they heal half of that damage. Fires by itself, once a fight.",
            "ダメージを与えたとき、自身のHPをそのダメージの半分だけ回復する。"
            "1戦闘に1回まで、自動で発動する。",
        ),
        (
            "passive if={hp}*2<={max-hp} boost=attack:5",
            "While they are at half HP or less, they have attack +5.",
            "自身のHPが半分以下なら、自身は常に攻撃力+5。",
        ),
        (
            "when=hitting if={other.flight}>0 pierce up",
            "When their attack hits, if the target has flight, the target's protection is ignored. "
            "Offered each time. Costs an UP.",
            "攻撃が命中したとき、対象が【飛行】なら、対象の防御力を無視する。"
            "使うかどうかは毎回選べる。コストはUP。",
        ),
    ],
)
def test_a_skill_is_said_in_both_languages(words, english, japanese):
    assert sentence(words) == english
    assert sentence(words, "ja") == japanese


@pytest.mark.parametrize(
    ("amount", "worded"),
    [
        ("1d6+2", "1d6+2 damage"),
        ("{tier}*2", "damage equal to twice their tier"),
        ("1d6+3*{tier}", "damage equal to 1d6 plus 3 times their tier"),
        ("{amount}/2U", "half of that damage (rounded up)"),
        ("{other.max-hp}/10", "damage equal to the target's max HP divided by 10"),
        ("{max-hp}-{hp}", "damage equal to their max HP minus their HP"),
        ("{poison}", "damage equal to their poison count"),
        ("({tier}+1)*3", "({tier}+1)*3 damage"),
        ("{tier}*2+{hp}*{hp}", "{tier}*2+{hp}*{hp} damage"),
    ],
)
def test_an_amount_is_worded_or_else_left_as_it_is(amount, worded):
    assert f"the target takes {worded}." in sentence(f"when=dealt on=other deals={amount}")


@pytest.mark.parametrize(
    ("condition", "worded"),
    [
        ("{hp}<={max-hp}/4", "they are at a quarter of their HP or less"),
        ("{other.hp}*2>{other.max-hp}", "the target is above half HP"),
        ("{hp}={max-hp}", "they are at full HP"),
        ("{poison}=0,{round}>=3", "they do not have poison and the round number is at least 3"),
        ("{poison}>2", "their poison count is above 2"),
        ("{hp}*2<={other.max-hp}", "twice their HP is at most the target's max HP"),
        ("({hp}+1)*2<9", "({hp}+1)*2<9"),
    ],
)
def test_a_condition_is_worded_or_else_left_as_it_is(condition, worded):
    assert f", if {worded}, they heal" in sentence(f"when=dealt heal=1 if={condition}")


def test_an_attack_s_effects_are_said_to_go_where_they_go():
    assert sentence("for=attack mod=4 heal=2 boost=attack:1,defence:-2 gives=poison:2") == (
        "In an attack, their roll gets total +4. On a hit, they heal 2 HP, the target gets "
        "defence -2 until the fight ends, they get attack +1 until the fight ends and the target "
        "gets poison for 2 turns."
    )


def test_equipment_is_described_as_it_works_when_it_is_worn():
    assert sentence("category=armour boost=speed:-1", verb="item") == "They always have speed -1."


def test_a_sheet_says_what_each_skill_does_with_its_text_and_its_uses():
    table = table_with(
        *PEOPLE, 'skill Rin Luck when=failed reroll uses=2 used=1 text="A coin [/] turns."'
    )
    shown = said(table, "show Rin")
    assert "(1/2 uses) When they fail a check, they roll it again." in shown
    assert "A coin [/] turns." in shown


@pytest.mark.parametrize(
    ("game", "words", "line"),
    [
        ("aoe", "for=attack mod=1", "attack Rin Imp"),
        ("aoe", "for=purpose mod=1", "check Rin skill=Blast"),
        ("psychic", "damage=3", "attack Rin Imp skill=Blast"),
        ("verse", "level=2", "check Rin skill=Blast"),
        ("verse", "mp=1 stat=magic damage=3", "cast Rin Blast Imp"),
        ("noisyblue", "level=12", "check Rin skill=Blast"),
    ],
)
def test_the_text_of_a_skill_is_logged_once_when_it_is_used(game, words, line):
    table = table_with(
        f"add Rin kind=ally {STAT_BLOCKS[game]}",
        f"add Imp kind=enemy {STAT_BLOCKS[game]}",
        f'skill Rin Blast {words} text="A lance of force."',
        game=game,
    )
    assert said(table, line).count("A lance of force.") == 1


@pytest.mark.parametrize("game", STAT_BLOCKS)
def test_any_skill_can_be_said_in_both_languages(game):
    for seed in range(4):
        table = table_with_random_skills(game, Random(seed))
        for who in table.state.everyone:
            for skill in who.sheet.skills:
                described = describe_skill(table, skill)
                if skill.when:
                    assert Translator(table.game)(described).endswith(".")
                    assert Translator(table.game, "ja")(described).endswith("。")
                for language in ("en", "ja"):
                    assert "  " not in Translator(table.game, language)(described)


def test_the_text_of_a_foe_s_skill_does_not_reach_the_players():
    table = table_with(*PEOPLE, 'skill Imp Bite for=attack mod=1 text="It is the doctor."')
    assert "It is the doctor." in said(table, "attack Imp Rin")
    assert "doctor" not in str(everything(table))


def test_the_players_sheets_say_what_a_skill_does_but_name_no_hidden_entry():
    table = table_with(
        "add Rin orders=ESP,AI,DI",
        "add Wolf kind=enemy template",
        "add Leviathan kind=boss template hidden",
        "add Doctor kind=enemy template known-as=Shade",
        "skill Rin Call for=action summon=Wolf",
        "skill Rin Pact for=action summon=Leviathan",
        "item Rin Bell summon=Doctor",
    )
    seen = everything(table)
    for name in ("Wolf", "???", "Shade"):
        assert f"they summon {name}." in seen
    assert "Leviathan" not in seen
    assert "Doctor" not in seen
