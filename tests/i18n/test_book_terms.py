"""In Japanese, each game speaks in the terms and the notation of its own book."""

import pytest

from aoe_tui.core.messages import Refusal
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator
from aoe_tui.layout.arranging import lay_out
from aoe_tui.layout.columns import Columns, plain_text
from data.campaigns.demo import demo_commands
from tests.support.tables import table_with


def japanese_demo(game):
    table = table_with(game=game)
    for command in demo_commands(table.game, "ja"):
        table.do(command)
    return table


@pytest.mark.parametrize(
    ("game", "foreign_terms"),
    [
        ("aoe", ["威力", "防護", "延長", "喪失", "戦闘不能", "達成値"]),
        ("psychic", ["威力", "防護", "速度", "行動不能"]),
        ("verse", ["スキル", "威力", "防御力"]),
        ("noisyblue", ["スキル", "GM"]),
    ],
)
def test_a_games_messages_have_no_term_of_another_book(game, foreign_terms):
    templates = Translator(GAMES[game], "ja").templates
    shared = Translator(None, "ja").templates
    own = {key: text for key, text in templates.items() if text != shared.get(key)}
    assert [key for key, text in own.items() if any(term in text for term in foreign_terms)] == []


@pytest.mark.parametrize(
    ("game", "line", "expected"),
    [
        ("aoe", "状態 凛 欠損 1 欠損部位=左腕", "凛は状態:【欠損】1になった。"),
        ("aoe", "使用 凛 念動弾 強行", "念動弾は判定（攻撃）に組み合わせる能力です。"),
        ("aoe", "工作判定 凛 人形 ランク=F カテゴリ=玩具 強行", "造れるのは近接、遠距離、"),
        ("psychic", "ダメージ カイ 4", "カイのライフは20/24。"),
        ("psychic", "編集 カイ 耐性=氷結", "氷結は「弱点」「耐性」「無効」のどれか1つ"),
        ("verse", "判定 アル 能力値=敏捷 技能=剣 出目=2,5", "＋敏捷4＋《剣》3＝14"),
        ("verse", "判定 アル 能力値=装甲", "ここでは装甲は使えません。"),
        ("noisyblue", "判定 杏 技能=交渉 出目=12", "〈交渉〉12"),
        ("noisyblue", "判定 杏 技能=交渉 出目=12", "決定的成功"),
        ("noisyblue", "判定 杏 技能=交渉 周辺状況=水中", "水中:-6 のように"),
    ],
)
def test_what_a_game_says(game, line, expected):
    table = japanese_demo(game)
    translator = Translator(table.game, "ja")
    try:
        said = translator.sentences(table.run(line).events)
    except Refusal as refusal:
        said = translator(refusal.message)
    assert expected in said


@pytest.mark.parametrize(
    ("value", "expected"), [(20, "判定値20、出目7*"), (25, "判定値19（20+5）、出目7*")]
)
def test_a_value_above_twenty_is_written_as_the_book_does(value, expected):
    table = table_with(game="noisyblue")
    rows = lay_out(table.run(f"check value={value} dice=7").events)
    row = Columns(Translator(table.game, "ja"), rows).worded(rows[0])
    assert expected in plain_text(row.body)
