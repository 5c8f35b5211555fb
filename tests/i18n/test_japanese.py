"""What a Japanese GM reads and types, in the words and the notation of the books."""

import pytest

from aoe_tui.core.events.roster import SheetChanged
from aoe_tui.core.messages import Message, Refusal, message
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator
from data.exchange.importing import plan_from_files
from tests.support.tables import demo_table, said, table_with


def told(table, line, language="ja", *, on_form=False):
    translator = Translator(table.game, language, on_form=on_form)
    try:
        return translator.sentences(table.run(line).events)
    except Refusal as refusal:
        return translator(refusal.message)


@pytest.fixture
def table():
    return table_with(
        "add 凛 orders=ESP,AI,DI rd=ESP:1 attack=5 adapt=2",
        "skill 凛 念動弾 order=ESP for=attack mod=4",
        "add 小鬼 kind=boss defence=1 evade=1d4+5",
    )


def test_an_attack_shows_its_sums_in_japanese_order(table):
    table.run("status 凛 blind")
    text = told(table, "attack 凛 dice=6,6,2,3")
    assert "2D6[6*,6*]＋1D6[2*]＋指定数3＋念動弾4＋" in text
    assert "＋クリティカル25＝48、【盲目】で半減して24。" in text
    assert "1D4[3*]＋5＝8。命中：攻撃力6－防御力1＝5ダメージ。" in text


def test_a_name_that_ends_in_a_digit_is_kept_apart_from_its_value(table):
    table.run("skill 凛 念動弾 name=弾2")
    assert "＋弾2（4）＋" in told(table, "attack 凛")


@pytest.mark.parametrize(
    ("before", "line", "expected"),
    [
        ([], "状態 凛 欠損", "凛は状態:【欠損】1になった。"),
        (["状態 凛 恐怖"], "解除 凛 恐怖", "凛の【恐怖】が解除された。"),
        (["ダメージ 凛 99"], "回復 凛 3", "凛は復活した。"),
        (["ダメージ 小鬼 99"], "攻撃 凛 小鬼", "小鬼は行動不能のため、攻撃の対象にできません。"),
        (["編集 小鬼 回避判定=999"], "攻撃 凛 小鬼", "回避成功。"),
        (["item 凛 薬 heal=1"], "使用 凛 薬", "凛は薬を使った。"),
        ([], "編集 凛 欠席", "凛：「欠席」に設定。"),
        ([], "卓ルール 行動順=個別", "行動順：個別、"),
        (["damage foes 1 by=凛"], "undo", "（ダメージ 敵 1 与えた者=凛）を取り消した。"),
        ([], "表示 卓", "行動順：陣営ごと"),
        ([], "確率 攻撃 凛 小鬼", "命中率"),
        ([], "ダイス :攻撃力+2 振る人=凛", "攻撃力を5から7に変更。"),
        ([], "ダイス :HP上限-1 振る人=凛", "HP上限を10から9に変更。"),
    ],
)
def test_what_is_told(table, before, line, expected):
    for earlier in before:
        table.run(earlier)
    assert expected in told(table, line)


def test_values_that_an_old_log_holds_in_english_are_worded(table):
    changes = [
        message("sheet.change", key=Message("word.kind.label"), was="pc", now="ally"),
        message("sheet.change", key=Message("word.away.label"), was="yes", now="no"),
        message("sheet.change", key=Message("word.rename.label"), was="no", now="ally"),
        message("sheet.given", key="counter", value="none"),
    ]
    assert Translator(table.game, "ja")(SheetChanged(table.who("凛").ref, changes)) == (
        "凛：種別をPCから仲間に変更、「欠席」を解除、名前をnoからallyに変更、"
        "反撃対象を「なし」に設定。"
    )


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("回復量={ダメージ}/2", "heal={amount}/2"),
        ("回復量=｛ラウンド｝＋{相手.HP}", "heal={round}+{other.hp}"),
        ("回復量={相手。HP上限}", "heal={other.max-hp}"),
        ("条件={HP}*2<={HP上限}", 'if="{hp}*2<={max-hp}"'),
        ('条件="{ダメージ} > 3"', "if={amount}>3"),
        ("if={Other.HP}>0", "if={other.hp}>0"),
        ("強化=攻撃力:{ダメージ}", "boost=attack:{amount}"),
    ],
)
def test_a_reference_is_stored_in_one_spelling(table, typed, stored):
    number = table.run(f"skill 凛 吸命 when=dealt {typed}").result["action"]
    assert stored in table.store.entry(number).line.split()


def test_a_reference_goes_by_the_books_own_term():
    table = table_with("add 葵 hp=20", game="psychic")
    table.run("ダメージ 葵 {ライフ上限}/4")
    table.run("ダイス :ライフ-3 振る人=葵")
    assert table.who("葵").hp == 12


def test_support_is_typed_in_japanese(table):
    table.run("add 彩 orders=ESP,AI,DI")
    table.run("skill 彩 声援 order=ESP support mod=3")
    label = Translator(table.game, "ja").text("word.supporters.label")
    assert "＋声援3" in told(table, f"攻撃 凛 小鬼 {label}＝彩：声援")


@pytest.mark.parametrize(
    ("language", "on_form", "expected"),
    [
        ("en", False, "For one of your own, add custom."),
        ("en", True, "For one of your own, tick Custom."),
        ("ja", False, "「独自」を付けます。"),
        ("ja", True, "「独自」にチェックを入れます。"),
    ],
)
def test_advice_suits_the_prompt_or_the_form(table, language, on_form, expected):
    assert told(table, "status 凛 呪い", language, on_form=on_form).endswith(expected)


def test_a_skill_that_fires_is_named_once():
    table = table_with(
        "add Rin orders=ESP,AI,DI",
        "skill Rin Drain order=ESP passive when=damaged heal=1d1 uses=9",
    )
    text = said(table, "damage Rin 3")
    assert "Rin's Drain: 8/9 uses. 1D1[1] = 1." in text
    assert text.count("Drain") == 1


def test_a_file_of_japanese_lines_is_imported(table, tmp_path):
    path = tmp_path / "敵.txt"
    path.write_text("追加 大鬼 種別=ボス HP=30\n状態 大鬼 毒 2\n", encoding="utf-8")
    table.do_all(plan_from_files(table, [str(path)], "utf-8", None).commands())
    assert (table.who("大鬼").hp, table.who("大鬼").statuses) == (30, {"poison": 2})


def test_an_overruled_refusal_names_its_verb_by_label(table):
    table.run("grow 凛 force")
    entry = table.store.entry(table.store.head.count)
    text = Translator(table.game, "ja").sentences(entry.events)
    assert "「ラスト判定」" in text
    assert "lastcheck" not in text


def test_undoing_a_reveal_or_an_amendment_quotes_it_in_labels(table):
    number = table.run("secret set 小鬼 kind=npc").result["action"]
    table.run(f"reveal {number}")
    assert f"（公開 {number}）" in told(table, "undo")
    table.run(f"amend {number} set 小鬼 kind=npc hp=3")
    assert f"（訂正 {number} 編集 小鬼 種別=NPC HP=3）" in told(table, "undo")


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("odds attack 凛 converge=1", "確率 攻撃 凛 集束=1"),
        ("advise attack 凛 converge=1", "助言 攻撃 凛 集束=1"),
        ("amend 3 attack 凛 converge=1", "訂正 3 攻撃 凛 集束=1"),
        ("amend 3 force 攻撃 凛 converge=1", "訂正 3 強行 攻撃 凛 集束=1"),
        ("amend 3 drop force", "訂正 3 強行 削除"),
        ("amend 3 DROP", "訂正 3 削除"),
        ("amend 3 note drop force", "訂正 3 メモ drop force"),
        ("odds atta 凛 nonsense=", "確率 atta 凛 nonsense="),
        ("odds odds odds", "確率 odds odds"),
    ],
)
def test_a_line_inside_another_is_shown_in_labels(table, line, shown):
    assert table.shown_line(line, "ja") == shown
    assert table.shown_command(table.read(line), "ja") == shown
    assert table.shown_line(line, "en") == line


def test_lines_that_are_shown_inside_others_type_back(table):
    line = "odds attack 凛 skill=念動弾"
    assert table.run(table.shown_line(line, "ja")).result == table.run(line).result
    table.run(table.shown_line("amend 3 force add 小鬼 kind=boss hp=7", "ja"))
    assert table.who("小鬼").hp == 7


@pytest.mark.parametrize("game", GAMES)
def test_a_sheets_lines_are_printed_in_labels_and_type_back(game):
    table = demo_table(game)
    show = f'show "{table.state.roster[0].name}" lines'
    reply = table.run(show)
    printed = [Translator(table.game, "ja")(line) for line in reply.events]
    assert printed[0].startswith("追加 ")
    assert not any(line.split()[0].isascii() for line in printed)
    assert reply.result["lines"][0].startswith("add ")
    assert [Translator(table.game)(line) for line in reply.events] == reply.result["lines"]
    assert table_with(*printed, game=game).run(show).result == reply.result


def test_a_flag_is_typed_by_its_label_where_any_text_could_stand(table):
    table.run("extra 凛 予定 削除")
    assert table.who("凛").extras == {"予定": "削除"}
    table.run("追加項目 凛 予定 削除")
    assert table.who("凛").extras == {}
