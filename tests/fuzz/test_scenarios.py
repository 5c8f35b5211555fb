"""A scenario is refused as it is imported, or else can be played through and exported."""

from hypothesis import strategies as st

from aoe_tui.core.catalogues import LANGUAGES
from aoe_tui.core.grammar.tokens import quote
from aoe_tui.core.messages import Refusal
from aoe_tui.core.rules.story import current_story
from aoe_tui.games.registry import GAMES
from aoe_tui.logs.formats import FORMATS
from aoe_tui.players.seat.seat import Seat
from tests.fuzz.outcomes import fuzz, outcome, run, stands
from tests.fuzz.texts import AMOUNTS, NUMBERS, ODD, joined, mostly, one_of, spoilt
from tests.scenario.reading import read, save
from tests.scenario.test_hiding import BLOCK_SECRETS, INLINE_SECRETS
from tests.support.stories import log_of
from tests.support.tables import table_with

BASES = {"aoe": "", "psychic": "stat=will", "verse": "stat=luck", "noisyblue": "stat=wits"}
SHEETS = {"aoe": "orders=ESP,AI,DI", "noisyblue": "stats=wits:12"}

TITLES = mostly(
    joined(one_of("Quay ", "港", "Bell", "Ｍａｐ"), st.integers(0, 30).map(str)),
    one_of(
        *("Rin", "party", "foes", "next", "skip", "none", "drop", "secret", "全員", "1", "-", ""),
        *("a, b", 'a "b"', "a: b", "**a**", "[[a|b]]", "`a`", "&#0;", "&#10;a", "a<br>b", "a/1"),
        *("a &#xD800;", "a\tb", "a %% b %%", "a &#61; b", "Imp", "long " * 60),
    )
    | joined(ODD, "a", ODD)
    | ODD,
    one_in=3,
)
_WORDS = one_of("The tide.", "潮が赤い。", "**a**", "| a | b |", "- ", "&#27;", "<br>", "\\")
_NESTED = st.tuples(one_of(">", "[", "*", "(", "<b>", "![", "- ", "`"), one_of(3, 30, 600))
TEXT = st.lists(
    mostly(_WORDS, one_of(*INLINE_SECRETS) | ODD | _NESTED.map(lambda pair: pair[0] * pair[1])),
    max_size=3,
).map(" ".join)
TO = mostly(one_of(""), one_of(" to=Rin", " to=Rin、葵", " (to=葵)", " to=Nobody", " to=party"), 3)
_PREPARING = one_of(
    "define Burn when=turn-start deals=1",
    "encounter Pack Imp:2",
    "encounter Late Imp then=Pack",
    'table Tide roll=1d2 rows="1:low|2:high"',
    "extra Imp SAN 3",
    "palette Imp 2d6+{SAN}",
    "# A comment",
) | joined("skill Imp Bite passive when=fight-start deals=", AMOUNTS.map(quote))
PREPARING = joined(
    "```aoe-tui\nadd Imp kind=enemy template\n",
    st.lists(spoilt(_PREPARING, 10), max_size=3, unique=True).map("\n".join),
    "\n```",
)


def blocks(has_targets):
    """Return a strategy for the parts of a scene."""
    target = joined(" vs=", NUMBERS) if has_targets else ""
    handout = one_of("Handout:", "Handout:", "ハンドアウト：", "HO1:", "【秘匿】HO2:")
    return st.one_of(
        joined("> ", TEXT),
        joined("### ", handout, " ", TITLES, TO, "\n", TEXT),
        joined("### Clue: ", one_of("Ledger") | TITLES, target, TO, "\n", TEXT),
        joined("### NPC: ", TITLES, TO, "\n> ", TEXT, "\n\n", TEXT),
        TEXT | one_of("---", "#### Aside", *BLOCK_SECRETS),
    )


@st.composite
def scenarios(draw, has_targets):
    """Draw the Markdown of a scenario."""
    some_blocks = st.lists(spoilt(blocks(has_targets), 10), max_size=4)
    parts = [draw(joined("# ", TITLES)), *draw(mostly(st.just([]), some_blocks))]
    for title in draw(st.lists(TITLES, min_size=1, max_size=3, unique=True)):
        parts += [f"## {title}", *draw(some_blocks)]
    if draw(st.booleans()):
        parts.append(draw(PREPARING))
    return "\n\n".join(parts).replace("\n", draw(one_of("\n", "\r\n")))


def play_through(table):
    """Open each scene, read its passages, give its marks, and start its fights."""
    story = current_story(table)
    for scene in story.scenario.scenes:
        next_is_a_name = table.called("next")
        assert stands(
            table, f"scene title={quote(scene.title)}" if next_is_a_name else "scene next"
        )
        assert table.state.scene.title == scene.title
        for block in scene.blocks:
            if block.kind == "aloud":
                assert stands(table, "read")
            elif block.kind == "clue":
                clue = f"clue={quote(block.title)} to=Rin"
                assert stands(table, f"check Rin {BASES[table.game.name]} {clue} force")
        for encounter in story.encounters(scene):
            assert stands(table, f"fight encounter={quote(encounter)}")
            run(table, "end")
    for title in story.scenario.marks:
        assert stands(table, f"share {quote(title, always=True)} to=Rin force")


def test_a_scenario_is_refused_or_plays_through():
    def check(draw):
        game = draw(one_of(*GAMES))
        table = table_with(
            *(f"add {who} {SHEETS.get(game, '')}" for who in ("Rin", "葵")), game=game
        )
        markdown = draw(scenarios(has_targets="vs" in table.grammar["check"].keys))
        if isinstance(outcome(table, lambda: save(table, markdown)), Refusal):
            return False
        scenario = current_story(table).scenario
        play_through(table)
        assert stands(table, "show scenario")
        assert stands(table, "recap")
        Seat(table.store, table.who("Rin").id).look()
        file_format, language = draw(one_of(*FORMATS)), draw(one_of(*LANGUAGES))
        log_of(table, file_format, players=draw(st.booleans()), language=language).encode()

        exported = scenario.source.encode().decode()
        assert read(exported) == scenario
        save(table, exported)
        return True

    fuzz(check, rounds=2, accepting=0.25)
