"""A scenario's lines and NPCs, importing it again, and keeping several."""

import pytest

from aoe_tui.core.rules.story import current_story
from aoe_tui.core.verbs.story.prepared_lines import MAX_LINES
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator
from tests.scenario.reading import save
from tests.support.tables import refusal_of, table_with

LINES = """\
define Soaked when=turn-start deals=1
add Imp kind=enemy hp=9 template
skill Imp Bite
item Imp Tonic heal=2
extra Imp Smell brine
palette Imp 2d6
add Ogre kind=boss hp=30 template
encounter Boss Ogre
encounter Pack Imp:2 then=Boss
table Tide roll=1d2 rows="1:low|2:high"
"""


def scenario(
    lines=LINES, title="T", text="> Fog.\n### Handout: Map\nA cove.\n### NPC: Abe\n> Old."
):
    """Return a scenario whose first line that prepares is line 4."""
    return f"# {title}\n## One\n```aoe-tui\n{lines}\n```\n{text}\n## Two\n"


def told(table, text):
    return Translator(table.game).sentences(save(table, text).events)


def bestiary(table):
    return [entry.name for entry in table.state.bestiary]


@pytest.fixture(params=list(GAMES))
def table(request):
    return table_with("add Guard kind=enemy hp=5", game=request.param)


def test_lines_prepare_and_one_undo_takes_all_back(table):
    before = table.store.head.state
    assert "Prepared: Abe, Soaked, Imp, Ogre, Boss, Pack, Tide." in told(table, scenario())
    assert [(who.name, who.kind) for who in table.state.roster] == [
        ("Guard", "enemy"),
        ("Abe", "npc"),
    ]
    story = current_story(table)
    assert story.encounters(story.scenario.scenes[0]) == ["Boss", "Pack"]
    after = table.store.head.state
    [undone] = table.run("undo").events
    assert undone.line == "scenario ..."
    assert table.store.head.state == before
    table.run("redo")
    assert table.store.head.state == after
    assert table.run("table Tide dice=2").result["text"] == "high"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("damage Guard 1", "damage does not prepare"),
        ("set Imp hp=1", "set does not prepare"),
        ("2d6", "roll does not prepare"),
        ("scenario file=a.md", "scenario does not prepare"),
        ("undo", "undo"),
        ("add Elf kind=enemy", "needs template"),
        ("add Elf kind=enemy template secret", "secret"),
        ("secret skill Imp Claw", "cannot have secret"),
        ("add Elf kind=enemy template count=2", "cannot have count"),
        ("add Guard kind=enemy template", "Guard"),
        ("add Elf kind=enemy template hp=lots", "lots"),
        ("add template=yes", "name"),
        ("skill Guard Claw", "No line above adds Guard"),
        ("skill", "who"),
        ("encounter Pack drop", "cannot have drop"),
        ("encounter Mob Nobody", "Nobody"),
        ("table Tide", "rolls on none"),
        ("table Tide file=tide.txt", "cannot have file"),
        ("table Tide rows=1:a", "roll"),
    ],
)
def test_any_other_line_is_refused_and_nothing_is_imported(table, line, cause):
    before = table.store.head
    text = scenario(f"add Imp kind=enemy template\n\n# A comment.\n{line}")
    refusal = refusal_of(lambda: save(table, text))
    assert refusal.startswith("Line 7: ")
    assert cause in refusal
    assert table.store.head == before


def test_the_first_line_past_the_limit_is_refused():
    text = scenario("add Imp kind=enemy template\n" * (MAX_LINES + 1))
    assert refusal_of(lambda: save(table_with(), text)).startswith(f"Line {MAX_LINES + 4}: ")


def test_a_clue_has_a_target_only_where_checks_roll_over(table):
    fitting, unfitting = "### Clue: C vs=9", "### Clue: C"
    if table.game.name in ("psychic", "noisyblue"):
        fitting, unfitting = unfitting, fitting
    assert refusal_of(lambda: save(table, f"# T\n{unfitting}")).startswith("Line 2: ")
    save(table, f"# T\n{fitting}")
    assert table.run("show scenario").result["unshared"] == ["C"]


def test_someone_on_the_roster_keeps_their_kind_and_stays_hidden(table):
    table.run("set Guard hidden")
    save(table, scenario("", text="### NPC: guard\n> Tall."))
    [guard] = table.state.roster
    assert (guard.kind, guard.hidden) == ("enemy", True)


def test_importing_the_same_again_changes_nothing(table):
    save(table, scenario())
    table.run("scene next")
    table.run("share Map")
    before = table.store.head.state
    assert "undoes" not in told(table, scenario())
    assert table.store.head.state == before


@pytest.mark.parametrize(
    ("change", "undone"),
    [
        ("set Imp max-hp=20 hp=20", "Imp: add Imp hp=20"),
        ("skill Imp Claw", "Imp: skill Imp Claw"),
        ("item Imp Tonic heal=5", "Imp: item Imp Tonic heal=5"),
        ("skill Imp Bite drop", "Imp: skill Imp Bite drop"),
        ("set Imp name=Sprite", "Imp: set Imp name=Sprite"),
        ("encounter Pack Imp:5", "Pack: encounter Pack Imp:5"),
        ("encounter Pack drop", "Pack: encounter Pack drop"),
        ("table Tide drop", "Tide: table Tide drop"),
        ("define Soaked deals=3", "Soaked: define Soaked deals=3"),
    ],
)
def test_importing_again_says_which_change_by_hand_it_undoes(table, change, undone):
    save(table, scenario())
    made = current_story(table).progress.made
    table.run(change)
    sentences = told(table, scenario())
    assert f"This undoes changes by hand to {undone}" in sentences
    assert sentences.count("undoes") == 1
    assert current_story(table).progress.made == made


def test_a_change_by_hand_that_the_file_now_has_is_not_undone(table):
    save(table, scenario())
    table.run("skill Imp Claw")
    assert "undoes" not in told(table, scenario(LINES + "skill Imp Claw"))


def test_importing_again_leaves_a_fight_and_what_was_played(table):
    table.run("add Rin orders=ESP,AI,DI" if table.game.name == "aoe" else "add Rin")
    save(table, scenario())
    for line in ("scene next", "share Map", "share Abe", "fight encounter=Boss force"):
        table.run(line)
    edited = "> Rain.\n### Handout: Key\nRusty.\n### Handout: Map\nA bay.\n### NPC: Abe\n> Old."
    save(table, scenario(LINES.replace("hp=30", "hp=50"), text=edited))
    shown = table.run("show scenario").result
    assert (shown["played"], shown["unshared"], shown["scene"]) == (["One"], ["Key"], "One")
    assert (table.called("Ogre").max_hp, table.called("Ogre1").max_hp) == (50, 30)
    assert [encounter.played for encounter in table.state.encounters] == [True, False]


def test_a_passage_that_has_moved_is_still_read(table):
    save(table, scenario("", text="> Knock.\n\n> Knock.\n\n> Silence."))
    table.run("scene next")
    save(table, scenario("", text="> Dusk.\n\n> Knock.\n\n> Knock.\n\n> Silence."))
    story = current_story(table)
    passages = [block for block in story.scenario.blocks() if block.key]
    assert [story.is_given(block) for block in passages] == [False, True, False, False]


def test_what_the_file_no_longer_has_is_removed_unless_the_gm_uses_it(table):
    save(table, scenario())
    table.run("encounter Mine Ogre")
    assert "removed: Soaked, Imp, Boss, Pack, Tide." in told(table, scenario(""))
    assert bestiary(table) == ["Ogre"]
    assert [encounter.name for encounter in table.state.encounters] == ["Mine"]


def test_the_gms_own_entry_is_replaced_only_by_force(table):
    table.run("add Imp kind=enemy hp=1 template")
    line = "add Imp kind=enemy hp=9 template"
    assert refusal_of(lambda: save(table, scenario(line))) == (
        "Line 4: the campaign has another Imp, which this would replace."
        " Rename one of them, or add force to this line."
    )
    assert "No line above adds Imp" in refusal_of(lambda: save(table, scenario("skill Imp Bite")))
    save(table, scenario(f"{line} force"))
    assert table.called("Imp").max_hp == 9


def test_each_scenario_keeps_its_own_progress_and_they_share_entries(table):
    save(table, scenario(title="First"))
    table.run("scene next")
    save(table, scenario(title="Second"))
    shown = table.run("show scenario").result
    assert (shown["title"], shown["played"], shown["others"]) == ("Second", [], ["First"])
    save(table, scenario("", title="SECOND"))
    assert bestiary(table) == ["Imp", "Ogre"]
    table.run("scenario First")
    assert table.run("show scenario").result["played"] == ["One"]
    table.run("scenario First drop")
    assert table.state.library.scenario_titles == ["SECOND"]
    assert bestiary(table) == ["Imp", "Ogre"]


@pytest.mark.parametrize("line", ["scenario next", "シナリオ 次へ"])
def test_verse_world_still_starts_its_next_scenario(line):
    table = table_with(game="verse")
    save(table, scenario())
    assert table.run(line).result["scenario"] == 2
    assert table.run("scenario T").result["title"] == "T"


def test_an_import_is_played_again_by_an_amendment_before_it(table):
    table.run("damage Guard 1")
    text = scenario(text='> “Fog”, ＂he＂ said: "a ␤ \\ b"\u2028=＝ \x85\r\n')
    save(table, text)
    saved = current_story(table).scenario
    table.run("amend 2 damage Guard 2")
    assert current_story(table).scenario == saved
