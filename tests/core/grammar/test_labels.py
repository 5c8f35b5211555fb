"""Whatever is shown can be typed: verbs, keys and values, in both languages."""

import re

import pytest
from msgspec.structs import replace

from aoe_tui.core.catalogues import LANGUAGES
from aoe_tui.core.grammar.list_types import ListOf, Pairs
from aoe_tui.core.grammar.parse import parse_so_far
from aoe_tui.core.grammar.tokens import quote
from aoe_tui.core.grammar.value_types import FlagOr, Maybe
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.messages import Refusal
from aoe_tui.forms.completion import completions
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.table import table_grammar
from tests.support.tables import table_with

every_game = pytest.mark.parametrize("game", GAMES)
both_languages = pytest.mark.parametrize("language", LANGUAGES)


def as_typed(game, language, label):
    return "-".join(Translator(GAMES[game], language)(label).split())


@every_game
@both_languages
def test_each_verbs_label_types_that_verb(game, language):
    grammar = table_grammar(GAMES[game])
    typed = {name: as_typed(game, language, verb.label) for name, verb in grammar.items()}
    wrong = {
        name: label for name, label in typed.items() if parse_so_far(grammar, label)[0].verb != name
    }
    assert wrong == {}


@every_game
@both_languages
def test_each_keys_label_types_that_key(game, language):
    grammar = table_grammar(GAMES[game])
    wrong = []
    for verb in grammar.values():
        for argument in verb.keys.values():
            label = as_typed(game, language, argument.label)
            if grammar.key_called(verb, label) is not argument or quote(label) != label:
                wrong.append(f"{verb.name} {argument.key}: {label}")
    assert wrong == []


def typed_value(grammar, argument, text):
    """Return what the parser makes of a text that is given for an argument."""
    verb = Verb("try", (replace(argument, key="it", place="key"),), None)
    return parse_so_far(grammar.adding(verb), f"try it={quote(text)}")[0].values["it"]


def fixed_values(value_type):
    """Return a text for each fixed word that a value can be or hold."""
    if isinstance(value_type, Maybe):
        return ["none", *fixed_values(value_type.inner)]
    if isinstance(value_type, FlagOr):
        return ["yes", "no", *fixed_values(value_type.inner)]
    if isinstance(value_type, ListOf):
        return ["none", *fixed_values(value_type.inner)]
    if isinstance(value_type, Pairs):
        return ["none", *(f"{key}:1" for key in fixed_values(value_type.keys))]
    return list(value_type.options or value_type.words)


@every_game
@both_languages
def test_each_values_label_types_that_value(game, language):
    grammar = table_grammar(GAMES[game])
    translator = Translator(GAMES[game], language)
    wrong = []
    for verb in grammar.values():
        for argument in verb.arguments:
            for text in fixed_values(argument.value_type):
                label = translator(argument.value_type.called(text))
                assert label == grammar.in_labels(argument.value_type, text, language)
                try:
                    if typed_value(grammar, argument, label) != argument.read(text):
                        wrong.append(f"{verb.name} {argument.key}={text}: {label}")
                except Refusal:
                    wrong.append(f"{verb.name} {argument.key}={text}: {label} is refused")
    assert wrong == []


def is_english(label):
    """Return whether a label has an English word. The books' own abbreviations are none."""
    return bool(re.search("[a-z]{2}", label.replace("Will", "")))


@every_game
def test_each_fixed_value_has_a_japanese_label(game):
    translator = Translator(GAMES[game], "ja")
    english = {
        f"{verb.name} {argument.key}={text}"
        for verb in table_grammar(GAMES[game]).values()
        for argument in verb.arguments
        for text in fixed_values(argument.value_type)
        if is_english(translator(argument.value_type.called(text)))
    }
    assert english == set()


@pytest.mark.parametrize(
    ("game", "typed", "meant"),
    [
        ("aoe", "アイテム 凛 短刀 カテゴリ=近接", "item 凛 短刀 category=melee"),
        ("aoe", "能力 凛 跳躍 用途=回避", "skill 凛 跳躍 for=evade"),
        ("aoe", "状態 凛 欠損 欠損部位=左腕", "status 凛 欠損 limb=left-arm"),
        ("aoe", "最後の選択 凛 延命", "choose 凛 extend"),
        ("psychic", "追加 凛 ライフ=9 弱点=火炎", "add 凛 hp=9 weak=fire"),
        ("psychic", "判定 凛 種類=ジャンプ", "check 凛 kind=jump"),
        ("verse", "判定 凛 能力値=敏捷 技能=運動", "check 凛 stat=agility skill=運動"),
        ("verse", "技能 凛 運動 技能レベル=2", "skill 凛 運動 level=2"),
        ("noisyblue", "判定 周辺状況=暗がり 道具=救急箱", "check mods=dark tool=first-aid"),
        ("noisyblue", "判定 D20=9 決定的成功", "check total=9 critical"),
    ],
)
def test_a_books_own_terms_can_be_typed(game, typed, meant):
    table = table_with(game=game)
    assert table.read(typed) == table.read(meant)


def rin_and_spider():
    return table_with(
        "add 凛 orders=ESP,AI,DI rd=ESP:8,AI:4",
        "skill 凛 念動弾 for=attack",
        "add 鬼蜘蛛 kind=boss hp=99",
    )


@pytest.mark.parametrize(
    ("typed", "logged"),
    [
        ("攻撃 凛 鬼蜘蛛 集束=1", "attack 凛 鬼蜘蛛 converge=1"),
        ("攻撃　凛　敵　強行　修正＝３", "attack 凛 foes mod=3 force"),
        ("秘密 追加 小鬼 種別=エネミー", "secret add 小鬼 kind=enemy"),
        ("スキル 凛 壁 用途=回避、攻撃 付与=毒:2", "skill 凛 壁 for=evade,attack gives=poison:2"),
        ("編集 凛 攻撃力+=2 欠席=いいえ 別名=なし", "set 凛 attack+=2 alias=none away=no"),
        ('set 凛 alias="なし"', 'set 凛 alias="なし"'),
        ("Edit 凛 Max-HP=12", "set 凛 max-hp=12"),
    ],
)
def test_a_log_stores_one_spelling(typed, logged):
    table = rin_and_spider()
    number = table.run(typed).result["action"]
    assert table.store.entry(number).line == logged
    assert table.read(logged) == table.read(typed)


def test_a_name_wins_over_a_label():
    table = rin_and_spider()
    for line in ("add 敵 kind=enemy", "add 強行 kind=enemy"):
        table.run(line)
    assert table.run("ダメージ 敵 1").result["targets"] == [{"target": "敵", "hp": 9}]
    assert table.run("攻撃 凛 強行").result["target"] == "強行"


@pytest.mark.parametrize(
    ("line", "language", "on_form", "expected"),
    [
        ("attack 凛 mod=x", "en", False, "mod: "),
        ("attack 凛 mod=x", "en", True, "Mod: "),
        ("attack 凛 mod=x", "ja", False, "修正："),
        ("追加 小鬼 種別=エネミ", "ja", False, "エネミー"),
        ("ダメジ 凛", "ja", False, "ダメージ"),
        ("skill 凛 壁 when=turn-start cover", "ja", False, "かばう："),
    ],
)
def test_a_refusal_names_words_as_the_reader_types_them(line, language, on_form, expected):
    table = rin_and_spider()
    with pytest.raises(Refusal) as caught:
        table.run(line)
    assert expected in Translator(table.game, language, on_form=on_form)(caught.value.message)


@pytest.mark.parametrize(
    ("line", "language", "expected"),
    [
        ("攻", "en", "攻撃 "),
        ("", "ja", "攻撃 "),
        ("att", "ja", "attack "),
        ("攻撃 凛 鬼蜘蛛 集", "ja", "攻撃 凛 鬼蜘蛛 集束="),
        ("追加 小鬼 種別=", "ja", "追加 小鬼 種別=ボス "),
        ("スキル 凛 壁 用途=攻撃、回", "ja", "スキル 凛 壁 用途=攻撃,回避 "),
    ],
)
def test_labels_are_completed(line, language, expected):
    assert expected in [each.line for each in completions(rin_and_spider(), line, language)]


def test_an_amendment_is_typed_in_labels_too():
    table = rin_and_spider()
    number = table.run("ダメージ 鬼蜘蛛 9").result["action"]
    table.run(f"訂正 {number} ダメージ 鬼蜘蛛 1")
    assert table.who("鬼蜘蛛").hp == 98
    table.run(f"訂正 {number} 削除")
    assert table.who("鬼蜘蛛").hp == 99
