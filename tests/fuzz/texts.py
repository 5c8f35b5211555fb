"""Strategies for text that has a grammar's shape, and is now and then spoilt."""

from hypothesis import strategies as st

ODD_PIECES = [
    *" \t\n\r　\"”'\\=＝:：,、#{}｛｝()[]<>+-ー*/.%&|;",
    *"\0\x1b\x85\xa0\u200b\u2028\u202e\u2063\ufeff\ud800\udfff\u0301\u3099",
    *"²½①٣〇ßİﬁ㍉ﷺ¨｡､ｶﾞ︰﹐﹦⑴葵🎲",
    *("[/]", "<b>", "{0}", "{}", "%s", "none", "なし", "force", "9" * 30),
]
ODD = st.sampled_from(ODD_PIECES) | st.characters()
EXTREME_NUMBERS = ["0", "00", "66", "100", "999", "9999", "10000", "10001", "999999", "9" * 15]

_WIDE = {code: code + 0xFEE0 for code in range(ord("!"), ord("~") + 1)} | {ord(" "): "　"}


def mostly(usual, rare, one_in=5):
    """Return a strategy that draws from `rare` about once in so many times."""
    return st.sampled_from([usual] * (one_in - 1) + [rare]).flatmap(lambda chosen: chosen)


def joined(*parts):
    """Return a strategy for several parts in a row. A plain string stands for itself."""
    strategies = [st.just(part) if isinstance(part, str) else part for part in parts]
    return st.tuples(*strategies).map("".join)


def one_of(*texts):
    return st.sampled_from(texts)


@st.composite
def spoilt(draw, texts, one_in=4):
    """Draw a text. Now and then it is in full width, or has a piece put in, cut or repeated."""
    text = draw(texts)
    if draw(st.sampled_from(range(one_in))) < one_in - 1:
        return text
    start = draw(st.integers(0, len(text)))
    end = start + draw(st.integers(0, 4))
    match draw(one_of("insert", "replace", "widen", "widen all", "upper", "repeat", "cut")):
        case "insert":
            return text[:start] + draw(ODD) + text[start:]
        case "replace":
            return text[:start] + draw(ODD) + text[end:]
        case "widen":
            return text[:start] + text[start:end].translate(_WIDE) + text[end:]
        case "widen all":
            return text.translate(_WIDE)
        case "upper":
            return text.upper()
        case "repeat":
            return text[:start] + text[start:end] * draw(one_of(2, 40, 400)) + text[end:]
    return text[:start] + text[end:]


NUMBERS = mostly(st.integers(1, 12).map(str), st.sampled_from(EXTREME_NUMBERS))
REFERENCES = joined(
    "{",
    mostly(st.just(""), one_of("other.", "other.", "相手.", "other。", "other.other.")),
    mostly(
        one_of("hp", "max-hp", "round", "Burn", "SAN", "Zero", "Debt", "Big", "Dice", "Half"),
        one_of(
            *("amount", "ダメージ", "最大HP", " HP ", "Word", "Loop", "Deep", "Many", "a,b:c"),
            *("name", "attack", "tier", "rd", "rd.ESP", "will", "stats", "body", "hit", "flight"),
            *("Fuzz", "hidden", "orders", "alias", "other.", " ", "nothing"),
        )
        | ODD,
        one_in=3,
    ),
    "}",
)


@st.composite
def sums(draw, dice=True, depth=2):
    """Draw arithmetic in the notation of `roll`, with references."""
    shapes = ["number", "reference", *["dice"] * dice]
    if depth:
        shapes += ["operation", "operation", "operation", "division", "nested"]
    inner = sums(dice, depth - 1)
    match draw(st.sampled_from(shapes)):
        case "number":
            return draw(NUMBERS)
        case "reference":
            return draw(REFERENCES)
        case "dice":
            size = mostly(NUMBERS, REFERENCES | joined("(", sums(dice=False, depth=1), ")"), 3)
            keep = mostly(st.just(""), joined(one_of("kh", "KL", "dh", "DL"), size) | one_of("max"))
            return draw(joined(size, "d", size, keep))
        case "operation":
            return draw(joined(inner, one_of(*"++--**×"), inner))
        case "division":
            return draw(joined(inner, one_of(*"//÷"), inner, one_of("", "", *"UCRF")))
    levels = draw(mostly(st.just(1), one_of(15, 30, 31, 32, 33, 90)))
    return draw(one_of("(", "-(")) * levels + draw(inner) + ")" * levels


_SPACED_NUMBERS = joined(one_of("+", "-", "- ", "1 "), NUMBERS, one_of("", " 000"))
AMOUNTS = spoilt(mostly(sums(), _SPACED_NUMBERS, one_in=15))
_SIGNS = one_of(">", "<", ">=", "<=", "=", "<>", "!=", "=>", "≦", "≠")
_COMPARISONS = joined(sums(dice=False, depth=1), _SIGNS, sums(dice=False, depth=1))
CONDITIONS = spoilt(st.lists(_COMPARISONS, min_size=1, max_size=2).map(",".join))
