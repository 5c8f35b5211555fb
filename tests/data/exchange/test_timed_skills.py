"""Timed skills travel with the statuses and the bestiary entries that they name."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aoe_tui.cli.exchange import FORMATS
from aoe_tui.core.messages import Refusal
from aoe_tui.forms.sheet_text import commands_from_text, sheet_text
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator
from data.exchange.exporting import export_characters
from data.exchange.importing import plan_from_text
from tests.data.exchange.pieces import TOOLS, pieces
from tests.data.exchange.test_round_trips import assert_comes_back, sheets
from tests.support.random_skills import table_with_random_skills
from tests.support.tables import refusal_of, said, table_with

GM_FORMATS = ("csv", "xlsx", "lines")

# All of these are invented.
TANGLED = (
    "add Rin orders=ESP,AI,DI hp=20",
    "add Lich kind=boss hp=40",
    "add Wolf kind=enemy template hp-dice=2d8+1",
    "add Wraith kind=boss hp=30 template",
    "add Bystander kind=enemy template",
    "extra Rin SAN 40",
    "extra Rin Debt -1d6",
    'extra Rin Sum "={hp}"',
    "define Chill",
    "define Burning when=turn-start deals=1d6 gives=Chill:2 uses=2 per=round",
    "define Chill when=damaged cures=Burning heal={SAN}/10 summon=Wolf",
    "skill Rin Drain when=dealt passive heal={amount}/2U if={hp}*2<={max-hp},{other.flight}>0",
    "skill Rin Flurry for=attack hits=2 mod=-1d6 extra-rd=1d3 power={SAN} pierce protection=-1",
    "skill Rin Cover when=ally-hit cover protection=1d6 uses=2 per=fight used=1 cost=1 up",
    "skill Rin Again when=failed for=attack,evade reroll",
    "skill Rin Banner passive boost=attack:{tier}*2,rd:1 on=allies",
    "skill Rin Hex for=action boost=evade:-1d6 turns=2 on=opponents release=-1d6 gives=Burning:3",
    "item Rin Charm category=consumable when=down passive heal=2d6 value=1d4",
    "skill Lich Rise when=down passive becomes=Wraith",
    "skill Wraith Howl when=round-start passive summon=Wolf",
    "skill Wolf Haunt when=down passive becomes=Wraith",
    "skill Wolf Pack when=damaged summon=Wolf",
    "status Lich Chill 2",
)
DANGLING = (
    *TANGLED,
    "add Wolfhound kind=enemy template",
    "define Burningly",
    "skill Lich Scorch when=hit passive gives=Burningly on=other",
    "define Burningly drop",
    "define Burninglyer",
    "skill Lich Feed when=dealt passive heal={Chill}+{Burninglyer}+{Mark} force",
    "status Lich Burninglyer",
    "extra Rin SAN drop",
    "remove Wolf force",
)
LEVELS = (
    "add Io kind=npc",
    "skill Io Focus",
    "skill Io Calm level=3",
    "skill Io Focus when=damaged passive heal={Calm}*2",
)
TABLES = pytest.mark.parametrize(
    ("game", "lines"),
    [("aoe", TANGLED), ("aoe", DANGLING), ("verse", LEVELS), ("noisyblue", LEVELS)],
    ids=["tangled", "dangling", "verse", "noisyblue"],
)


def notices(table, file_format, *names):
    translator = Translator(table.game)
    return " ".join(map(translator, export_characters(table, file_format, names).notices))


def definitions(table):
    return {definition.name: definition for definition in table.state.definitions}


@TABLES
@pytest.mark.parametrize("file_format", FORMATS)
def test_everything_comes_back_into_an_empty_campaign(import_file, game, lines, file_format):
    table = table_with(*lines, game=game)
    names = [] if file_format in GM_FORMATS else [who.name for who in table.state.everyone]
    again = table_with(game=game)
    report = import_file(again, export_characters(table, file_format, names).contents)
    assert sheets(again) == sheets(table), report
    assert again.state.definitions == table.state.definitions


@pytest.mark.parametrize("game", GAMES)
@given(st.randoms(use_true_random=True))
def test_random_timed_skills_come_back_from_the_middle_of_a_fight(import_file, game, random):
    table = table_with_random_skills(game, random)
    lines = ["damage Rin 5 by=Ogre1", "damage Imp1 9 by=Mei", "pass", "decline", "decline"] * 3
    lines += ["define Burn drop", "remove Husk force"]
    for line in ["fight encounter=Early", "initiative", *random.sample(lines, 12)]:
        with suppress(Refusal):
            table.run(line)
    while table.state.pending:
        table.run("decline")
    assert_comes_back(import_file, table)
    for who in table.state.everyone:
        if 0 not in who.statuses.values():  # No line can give a status that is on its last turn.
            assert commands_from_text(table, who, sheet_text(table, who)) == []


@TABLES
def test_exported_lines_run_as_a_script(game, lines):
    table = table_with(*lines, game=game)
    script = export_characters(table, "lines").contents.decode().splitlines()
    again = table_with(*filter(None, script), game=game)
    assert (sheets(again), again.state.definitions) == (sheets(table), table.state.definitions)


@TABLES
def test_a_sheets_text_builds_that_sheet_and_can_be_edited(game, lines):
    table = table_with(*lines, game=game)
    before = sheets(table)
    for name in [who.name for who in table.state.everyone]:
        text = sheet_text(table, table.sheet(name))
        assert text.splitlines() == table.run(f"show {name} lines").result["lines"]
        assert commands_from_text(table, table.sheet(name), text) == []
        # A new first skill has all the others entered again.
        edited = text.replace("\n", f"\nskill {name} First\n", 1)
        table.do_all(commands_from_text(table, table.sheet(name), edited))
        table.run(f"skill {name} First drop")
    assert sheets(table) == before


def test_only_a_line_that_names_what_is_missing_has_force():
    assert "force" not in export_characters(
        table_with(*TANGLED), "lines"
    ).contents.decode().replace("summon=Wolf force", "", 1)
    forced = [
        line.split()[2]
        for line in table_with(*DANGLING).run("show Lich lines").result["lines"]
        if line.endswith(" force")
    ]
    assert forced == ["Scorch", "Feed"]


@pytest.mark.parametrize("line", ["define Chill heal=1", "set Wolf hp=1", "remove Bystander"])
def test_a_sheets_text_changes_nothing_else(line):
    table = table_with(*TANGLED)
    rin = table.who("Rin")
    text = sheet_text(table, rin) + line
    assert "only build one" in refusal_of(lambda: commands_from_text(table, rin, text))


@pytest.mark.parametrize("file_format", GM_FORMATS)
def test_one_sheet_brings_what_it_needs_and_no_more(import_file, file_format):
    table = table_with(*TANGLED, "define Unused heal=1 when=turn-start")
    again = table_with()
    report = import_file(again, export_characters(table, file_format, ["Lich"]).contents)
    assert [who.name for who in again.state.everyone] == ["Lich", "Wolf", "Wraith"]
    assert report.endswith("Statuses defined: Chill, Burning")
    assert (
        notices(table, file_format, "Lich") == "Also exported, as skills name them: Wolf, Wraith."
    )


@pytest.mark.parametrize("tool", TOOLS)
def test_a_piece_says_which_entries_stay_behind(import_file, tool):
    table = table_with(*TANGLED)
    assert "though skills name them: Wolf, Wraith." in notices(table, tool, "Lich")
    again = table_with()
    report = import_file(again, export_characters(table, tool, ["Lich"]).contents)
    assert "becomes: No bestiary entry" in report
    assert not again.state.ids


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize(
    "secret",
    [
        "secret define Burning deals=9d6",
        "remove Wolf force",
        "skill Wolf Bite for=attack",
        "skill Lich Dread passive boost=hit:-3,rd:-1 on=opponents",
        "secret skill Rin Doom when=down becomes=Wolf force",
    ],
)
def test_open_pieces_tell_nothing_of_the_gms_statuses_entries_and_auras(tool, secret):
    lines = (*TANGLED, "skill Rin Call for=action summon=Wolf", "status Rin Burning", "fight")
    open_pieces = pieces(table_with(*lines), tool)
    assert pieces(table_with(*lines, secret), tool) == open_pieces
    assert not any("Wraith" in piece.text or "define" in piece.text for piece in open_pieces)
    assert "from the players: Chill, Burning." in notices(table_with(*lines), tool)


@pytest.mark.parametrize("tool", TOOLS)
def test_a_summoner_with_no_secret_is_not_marked_secret(tool):
    table = table_with(*TANGLED[:3], "skill Rin Call for=action summon=Wolf")
    assert pieces(table, tool, "Rin") == pieces(table, tool, "party")


@pytest.mark.parametrize(
    ("word", "told"),
    [("summon=Ghost", "Ghost"), ("gives=Soaked", "Soaked"), ("heal={luck}", "heal={luck}")],
)
def test_what_names_nothing_is_refused_by_row_and_word(import_file, word, told):
    table = table_with()
    rows = f"name,kind,lines\nImp,enemy,define Wet\nOgre,enemy,skill Roar when=hit {word}\n"
    report = import_file(table, rows, "foes.csv")
    assert report.startswith("foes.csv: Row 3, in the line")
    assert told in report.split('": ')[1]
    assert table.store.head.count == 0


def test_lines_may_name_what_comes_later(import_file):
    table = table_with()
    text = (
        "add Witch kind=boss\nskill Witch Call when=hit summon=Toad gives=Warts\n"
        "add Toad kind=enemy template\ndefine Warts when=turn-start\ndefine Warts deals=1\n"
    )
    import_file(table, text)
    [call] = table.who("Witch").sheet.skills
    assert (call.summon, call.gives) == ("Toad", {"Warts": None})
    assert (definitions(table)["Warts"].when, definitions(table)["Warts"].deals) == (
        "turn-start",
        1,
    )


def test_an_import_never_changes_a_defined_status(import_file):
    table = table_with("define Wet when=turn-start deals=1")
    before = table.state.definitions
    assert "differs in deals" in import_file(table, "define wet when=turn-start deals=2")
    assert "cannot drop" in import_file(table, "define Wet drop")
    same = "define Wet when=turn-start deals=1\nadd Imp kind=enemy"
    assert import_file(table, same) == "Imp: enemy, HP 10/10"
    assert table.state.definitions == before


FIGHT = (
    "add Rin orders=ESP,AI,DI hp=20",
    "add Imp kind=enemy",
    "fight",
    "initiative totals=Rin:99",
)
AMBUSHERS = """add Ogre kind=enemy
skill Ogre Roar when=fight-start deals=3 on=opponents {passive}
add Troll kind=enemy
skill Troll Stomp when=fight-start passive deals=4 on=opponents
"""


def test_a_foe_joins_the_fight_with_a_whole_sheet(import_file):
    table = table_with(*FIGHT)
    assert import_file(table, AMBUSHERS.format(passive="passive")).count("joins the fight") == 2
    assert table.who("Rin").hp == 13
    assert [who.name for who in table.state.present("foes")] == ["Imp", "Ogre", "Troll"]
    table.run("undo")
    assert (table.who("Rin").hp, len(table.state.ids)) == (20, 2)


def test_an_import_can_stop_at_an_offer_and_none_starts_while_one_waits(import_file):
    table = table_with(*FIGHT)
    import_file(table, AMBUSHERS.format(passive=""))
    assert table.run("show fight").result["offers"] == ["Ogre:Roar"]
    refusal = refusal_of(lambda: plan_from_text(table, "add A kind=npc\nadd B kind=npc"))
    assert refusal == said(table, "add A kind=npc")
    table.run("react Ogre Roar")
    assert table.who("Rin").hp == 13
    assert [who.name for who in table.state.present("foes")] == ["Imp", "Ogre", "Troll"]


CHECKS = (
    "add Rin orders=ESP,AI,DI rd=ESP:2 hp=16 adapt=0",
    "add Mei orders=ESP,AI,DI",
    "skill Mei Banner passive boost=hit:2,rd:1 on=allies",
    "skill Rin Nerve passive for=attack mod={hp}/4 if={hp}>8",
)


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize("mod", ["1d6+{tier}+2", "(1d6+{hp})/2U", "-1d4*2", "({hp}/8)d4", "-1d6"])
def test_a_checks_line_rolls_there_what_it_rolls_here(tool, mod):
    table = table_with(*CHECKS, f"skill Rin Wild for=attack mod={mod}", "status Rin blind")
    piece = pieces(table, tool)[0]
    [line] = [line for line in piece.palette if "【Wild】" in line]
    here = table.run("check Rin for=attack skill=Wild").result
    faces = ",".join(map(str, here["dice"]))
    assert 2 < sum(here["dice"][:2]) < 11  # The line's comment tells of a critical or a fumble.
    there = table.run(f"roll {piece.sent(line).split()[0]} dice={faces}").result
    assert (there["total"], there["dice"]) == (here["total"], here["dice"])


@pytest.mark.parametrize(
    ("words", "note"),
    [
        ("extra-rd=1d3", "※RDを1d3個追加"),
        ("mod=1 if={hp}<5", "※条件：hp<5"),
        ("mod={other.hp}", "※相手によって変わる【Wild】の修正は含まない"),
    ],
)
def test_a_checks_line_says_what_it_cannot_roll(words, note):
    piece = pieces(table_with(*CHECKS, f"skill Rin Wild for=attack {words}"), "ccfolia")[0]
    [line] = [line for line in piece.palette if note in line]
    assert "攻撃判定【Wild】" in line
