"""`roll` against BCDice's own test data, and where it goes further."""

import re
import tomllib
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aoe_tui.core.catalogues import catalogue
from aoe_tui.core.dice.bcdice.parse import is_dice_command
from aoe_tui.core.messages import Refusal
from aoe_tui.i18n.translator import Translator
from aoe_tui.logs.formats import export_log
from data.campaigns.entries import decode_entry
from tests.i18n.test_wording import ROOT, fields_of
from tests.support.tables import said, table_with

DATA: Path = ROOT.resolve().parent / "shared" / "formats" / "bcdice"


def load_cases():
    """Return BCDice's test cases, each under its file's name and its number."""
    loaded = {}
    for path in sorted(DATA.glob("*.toml")):
        tests = tomllib.loads(path.read_text(encoding="utf-8"))["test"]
        for number, case in enumerate(tests, 1):
            loaded[f"{path.stem}-{number}"] = case
    return loaded


CASES = load_cases()
needs_data = pytest.mark.skipif(not CASES, reason=f"BCDice's test data is not in {DATA}")

# What BCDice's output matches, and the causes that a refusal may then give.
REFUSED = {
    "no result": (r"^$", "unreadable no-dice unclosed few-items picks count empty-tally sides"),
    "no sound reroll condition": ("条件が間違って", "no-reroll endless"),
    "no sound threshold": ("条件がまちがって", "no-threshold endless"),
    "a calculation divides by zero": ("ゼロ除算", "by-zero"),
    "too few or too many repeats": ("繰り返し回数は", "repeats"),
    "nothing to repeat": ("繰り返し対象の", "unreadable"),
    "a nested repeat": ("重複はできません", "nested-repeat"),
    "too many items": ("項目数は", "many-items"),
    "too many sides to tally": ("面数は", "sides"),
    "makes up 1 for a division by zero": (r"/0\) ", "by-zero"),
    "makes up 0 for too many sides": (r"D\d{5}\) ＞ 0$", "sides"),
}
MANY_DICE = r"^\((\d{3})D6\) ＞ 0$"
"""BCDice gives 0 for more than 200 dice, which `roll` throws."""


def causes(case):
    """Return the causes that a case may be refused with, or none if it has to be rolled."""
    for pattern, keys in REFUSED.values():
        if re.search(pattern, case["output"]):
            return keys.split()
    return []


def cases(keep):
    """Run a test on each case that `keep` accepts."""
    kept = [pytest.param(case, id=name) for name, case in CASES.items() if keep(case)]
    return pytest.mark.parametrize("case", kept)


def expected_success(case):
    if case.get("success"):
        return True
    return False if case.get("failure") else None


def refusal_of(line, table=None):
    """Return the cause that a line is refused with: its catalogue key, without the section."""
    with pytest.raises(Refusal) as caught:
        (table or table_with()).run(line)
    assert Translator()(caught.value.message)
    return caught.value.message.key.partition(".")[2]


@needs_data
@cases(lambda case: not causes(case) and not re.search(MANY_DICE, case["output"]))
def test_the_text_the_dice_and_the_flags_are_those_of_bcdice(case):
    table = table_with()
    draws = [(draw["sides"], draw["value"]) for draw in case["rands"]]
    faces = ",".join(str(face) for _, face in draws) or "none"
    result = table.run(f"roll {case['input']} dice={faces}").result
    entry = table.store.entry(1)
    assert result["text"] == case["output"]
    assert [(die.sides, die.face) for die in entry.dice] == draws
    assert entry.secret == case.get("secret", False)
    assert result["success"] is expected_success(case)
    if total := re.fullmatch(r"(?:c|\([^c]*D).* ＞ (-?\d+)(?: ＞ 成功| ＞ 失敗)?", case["output"]):
        assert result["total"] == int(total[1])
    assert is_dice_command(case["input"])


@needs_data
@cases(causes)
def test_what_bcdice_cannot_roll_is_refused_with_the_cause(case):
    assert refusal_of(f"roll {case['input']}") in causes(case)


@needs_data
@cases(lambda case: re.search(MANY_DICE, case["output"]))
def test_more_than_200_dice_are_thrown(case):
    result = table_with().run(f"roll {case['input']}").result
    assert len(result["dice"]) == int(re.search(MANY_DICE, case["output"])[1])
    assert result["total"] == sum(result["dice"])


@needs_data
def test_the_data_is_whole_and_every_rule_has_a_case():
    assert len(CASES) == 326
    for rule, (pattern, _) in REFUSED.items():
        assert any(re.search(pattern, case["output"]) for case in CASES.values()), rule


@pytest.mark.parametrize(
    ("line", "text", "total"),
    [
        ("2d6 + 1 dice=3,4", "(2D6+1) ＞ 7[3,4]+1 ＞ 8", 8),
        ("2d6 +3 >= 8 攻撃 dice=3,4", "(2D6+3>=8) ＞ 7[3,4]+3 ＞ 10 ＞ 成功", 10),
        ("( 2d6 - d4 ) * 2 dice=3,4,1", "((2D6-1D4)*2) ＞ (7[3,4]-1[1])*2 ＞ 12", 12),
        ("２ｄ６ー１＞＝７　攻撃 dice=3,4", "(2D6-1>=7) ＞ 7[3,4]-1 ＞ 6 ＞ 失敗", 6),
        ("2d6>=? dice=3,4", "(2D6>=?) ＞ 7[3,4] ＞ 7", 7),
        ("1d6---2 dice=3", "(1D6-2) ＞ 3[3]-2 ＞ 1", 1),
        ("2d66kh dice=1,6,5,2", "(2D66KH1) ＞ 52[16,52] ＞ 52", 52),
        ("d20kh1 dice=7", "(1D20KH1) ＞ 7[7] ＞ 7", 7),
        ("d6max+d6dl dice=4,5", "(1D6KH1+1D6DL1) ＞ 4[4]+0[5] ＞ 4", 4),
        ("1d6+0d6 dice=4", "(1D6+0D6) ＞ 4[4]+0[] ＞ 4", 4),
        ("0d6+2>=2", "(0D6+2>=2) ＞ 0[]+2 ＞ 2 ＞ 成功", 2),
        ("0d66kh*2", "(0D66KH1*2) ＞ 0[]*2 ＞ 0", 0),
        ("0b6+1b6>=4 dice=4", "(0B6+1B6>=4) ＞ 4 ＞ 成功数1", 1),
        ("0r6>=4", "(0R6[4]>=4) ＞ 成功数0", 0),
        ("0u6[6]+1", "(0U6[6]+1) ＞ +1 ＞ 1/1(最大/合計)", 1),
        ("2 1d6 dice=1,2", "#1\n(1D6) ＞ 1\n\n#2\n(1D6) ＞ 2", None),
        ("２　ｄ６　攻撃 dice=1,2", "#1\n(1D6) ＞ 1\n\n#2\n(1D6) ＞ 2", None),
        ("1 2d6 dice=1,2", "(2D6) ＞ 3[1,2] ＞ 3", 3),
        ("3 + 1d6 dice=2", "(3+1D6) ＞ 3+2[2] ＞ 5", 5),
        ("c(-5/2R)", "c(-5/2R) ＞ -3", -3),
        ("c7/2u", "c(7/2C) ＞ 4", 4),
        ("2b6 dice=3,4", "(2B6) ＞ 3,4", None),
        ("2b6 + 1b10 >= 4 dice=3,4,9", "(2B6+1B10>=4) ＞ 3,4,9 ＞ 成功数2", 2),
        ("1r6[5] dice=5,1", "(1R6[>=5]) ＞ 5 + 1 ＞ 成功数0", None),
        ("2u6[6]-7/2 dice=6,2,3", "(2U6[6]-3) ＞ 8[6,2],3-3 ＞ 5/8(最大/合計)", 8),
        (
            "choice[はい！,ラーメン，大] dice=2",
            "(choice[はい！,ラーメン，大]) ＞ ラーメン，大",
            None,
        ),
        ("ｃｈｏｉｃｅ［剣、槍］　武器、予備 dice=2", "(choice[剣,槍]) ＞ 槍", None),
        ("ｘ２　１ｄ６ dice=1,2", "#1\n(1D6) ＞ 1\n\n#2\n(1D6) ＞ 2", None),
    ],
)
def test_text_and_total(line, text, total):
    result = table_with().run(f"roll {line}").result
    assert (result["text"], result["total"]) == (text, total)


@pytest.mark.parametrize(
    "comment",
    [
        "攻撃",
        "1回目",
        "(1)",
        "- attack",
        "-> 3",
        "*重要*",
        "<剣>",
        "{x}",
        "if a=b",
        "-",
        "ー",
        "+",
        ">=",
    ],
)
def test_a_comment_is_kept_and_adds_nothing(comment):
    logged = said(table_with(), f"roll 2d6 {comment} dice=3,4")
    assert logged == f"Roll: 2D6[3*,4*] = 7 ({comment})."


@pytest.mark.parametrize(
    ("line", "logged"),
    [
        ("2d1+3>=8 攻撃 as=Rin dice=1", "Rin rolls 2D1[1*,1]+3 = 5 vs >=8: failure (攻撃)."),
        ("3d6kh2*2 dice=3,1,6", "Roll: 3D6KH2[3*,1*,6*]*2 = 18."),
        ("x2 1d1 dice=1", "Roll: 1D1[1*] = 1; 1D1[1] = 1."),
        ("2r6>=5 dice=5,2,1", "Roll: 2R6[5]>=5 [5*,2* + 1*] = 1 success."),
        ("2u6[6]+1 dice=6,2,3", "Roll: 2U6[6]+1 [6*+2*,3*] = 12, highest 9."),
        ("d66s dice=5,2", "Roll: D66S [5*,2*] = 25."),
        ("2b6 dice=5,2", "Roll: 2B6 [5*,2*]."),
        ("2ty6 dice=5,5", "Roll: 2TY6 [5*,5*] = [5]×2."),
        ("choice2[a,b,c] as=Rin dice=3,1", "Rin rolls choice2[a,b,c] [3*,1*] = c, a."),
        ("c1+2", "Roll: c(1+2) = 3."),
    ],
)
def test_the_log_has_the_roll_on_one_line(line, logged):
    assert said(table_with("add Rin orders=ESP,AI,DI"), f"roll {line}") == logged


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("2d6+", "unreadable"),
        ("d66kh1", "d66-alone"),
        ("0 2d6", "repeats"),
        ("101 2d6", "repeats"),
        ("2 x3 2d6", "nested-repeat"),
        ("3", "no-dice"),
        ("2d6 + 1攻撃", "unreadable"),
        ("2b6+1", "unreadable"),
        ("2r6[5]>=4@6", "unreadable"),
        ("d66 + 1", "d66-alone"),
        ("choice[a,b] x,y", "unclosed"),
        ("0ty6", "empty-tally"),
        ("(1-2)b6", "count"),
        ("1d0", "sides"),
        ("2d6kh(-1)", "keep"),
        ("2d6>=1d6", "not-fixed"),
        ("c(1d6)", "not-fixed"),
        ("1d6/(1d1-1)", "by-zero"),
        ("1r1=1", "endless"),
        ("1r6<>7", "endless"),
        ("10001d6", "count"),
        ("5000d6+5001d6", "too-many"),
        ("5001d66", "too-many"),
        ("x100 101d6", "too-many"),
        ("100r10000>=2", "too-many"),
        ("10000u10000[2]", "too-many"),
        ("1d6" + "*9999" * 9, "too-big"),
        ("1d6+" + "9" * 900, "too-big"),
        ("x" + "9" * 9000 + " 1d6", "too-big"),
        ("choice[1-999999999999]", "many-items"),
        ("(" * 400 + "1d6" + ")" * 400, "too-deep"),
        ("-" * 900 + "1d6", "too-deep"),
        ("1d6" + " + 1" * 20_000, "too-long"),
        ("choice a " + "b" * 20_000, "too-long"),
    ],
    ids=lambda text: text[:20],
)
def test_a_refusal_gives_the_cause(line, cause):
    table = table_with()
    assert refusal_of(f"roll {line}", table) == cause


@pytest.mark.parametrize(
    "line", ["10000d1", "x100 100d1", "10000u1[2]", "(" * 32 + "10000d1" + ")" * 32]
)
def test_a_roll_at_the_limit_stands(line):
    assert table_with().run(f"roll {line}").result["dice"] == [1] * 10_000


@pytest.mark.parametrize(
    "lines",
    [
        ["roll S1d6+777"],
        ["Ｓ１ｄ６＋７７７"],
        ["roll x2 s1d6+777"],
        ["roll sx2 1d6+777"],
        ["2 s1d6+777"],
        ["roll 1d6", "amend 1 roll S1d6+777"],
        ["add Rin orders=ESP,AI,DI", 'palette Rin "//sneak=S1d6+777"', "roll {sneak} as=Rin"],
    ],
)
def test_a_leading_s_keeps_the_roll_from_the_players(lines):
    table = table_with(*lines)
    assert "777" in export_log(table, "Saga", "text", "all", players=False)
    assert "1D6" not in export_log(table, "Saga", "text", "all", players=True)


@pytest.mark.parametrize(
    ("line", "quoted"),
    [
        ("roll コーヒー！", '"コーヒー！"'),
        ("roll Sword", '"Sword"'),
        ("roll x2 ２ｄ６ ＋ １ダメージ 攻撃", '"２ｄ６ ＋ １ダメージ"'),
        ("roll （２ｄ６", '"（２ｄ６"'),
        ("roll １ー２", '"１ー２"'),
        ("roll 2d6 ＶＳ＝８", "ＶＳ="),
    ],
)
def test_a_refusal_quotes_the_text_as_it_was_typed(line, quoted):
    assert quoted in said(table_with(), line)


def test_an_amended_roll_keeps_its_faces():
    table = table_with()
    before = table.run("roll 3d100+1d20").result["dice"]
    after = table.run("amend 1 roll 1d20*2+3d100kh").result
    assert after["dice"] == [before[3], *before[:3]]
    assert after["total"] == before[3] * 2 + max(before[:3])


def test_a_line_that_is_only_a_dice_command_is_a_roll():
    table = table_with("add Rin orders=ESP,AI,DI attack=3")
    assert table.run("2d6 + {attack} 攻撃 as=Rin dice=1,2").result["total"] == 6
    assert refusal_of("1d0") == "sides"
    others = [
        "",
        "134",
        "1+2",
        "2d6攻撃",
        "x3 note",
        "3 goblins",
        "chek Rin",
        "{x}",
        *table.grammar,
    ]
    assert [line for line in others if is_dice_command(line)] == []


def test_both_catalogues_have_the_same_keys_and_fields():
    def fields_by_key(language):
        templates = catalogue("aoe_tui.core", f"dice.{language}")
        return {key: fields_of(template) for key, template in templates.items()}

    english = fields_by_key("en")
    assert english
    assert english == fields_by_key("ja")


PIECES = [
    *"0126dDbrucsf+-*/()[]@?<>=, 　２＋、{}",
    "66",
    "kh",
    "dl",
    "max",
    "ty",
    "tz",
    "x3 ",
    "choice",
    "9" * 15,
]
STARTS = ["", "2d6", "s3d", "2b6", "2r6", "2u6", "3ty", "c", "choice", "choice2[a,", "x2 1d6", "2 "]


@settings(max_examples=settings().max_examples * 100)
@given(st.sampled_from(STARTS), st.lists(st.sampled_from(PIECES) | st.text(max_size=1), max_size=8))
def test_any_text_gives_a_result_or_a_refusal(start, pieces):
    table = table_with()
    translator = Translator(table.game)
    text = start + "".join(pieces)
    known = is_dice_command(text)
    try:
        outcome = table.run(f"roll {text}")
    except Refusal as refusal:
        assert translator(refusal.message)
        return
    assert known or not text.isprintable() or "{" in text
    assert outcome.result["text"]
    assert "\n" not in translator.sentences(outcome.events)
    entry = table.store.entry(1)
    assert decode_entry(table.game, msgspec.json.encode(entry)) == entry


def larger_sums(sums):
    """Return a strategy that joins two sums, brackets one, or negates one."""
    operators = st.sampled_from(["+", " - ", "*", "/"])
    joined = st.tuples(sums, operators, sums).map("".join)
    return joined | sums.map("({})".format) | sums.map("-{}".format)


OPERANDS = st.sampled_from(["1", "7", "2d6", "d20", "3d4kh2", "1d66"])
SUMS = st.recursive(OPERANDS, larger_sums, max_leaves=7)


@settings(max_examples=settings().max_examples * 20)
@given(SUMS)
def test_python_agrees_with_the_working_and_the_echo_reads_back(text):
    try:
        result = table_with().run(f"roll 2d6+{text}").result
    except Refusal as refusal:
        assert refusal.message.key == "bcdice.by-zero"
        return
    echo, working, _ = result["text"].split(" ＞ ")
    assert eval(re.sub(r"\[.*?]", "", working).replace("/", "//")) == result["total"]
    assert table_with().run(f"roll {echo[1:-1]}").result == result
