"""The catalogues hold all that the code says, with the fields that it gives."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.table import table_grammar
from screens import keys
from tests.support.tables import said, table_with
from tools.write_docs import pages

ROOT = Path(__file__).parents[2]
MESSAGE_MAKERS = {
    "message",
    "text",
    "answer",
    "announce",
    "hint",
    "refuse_unless_forced",
    "Refusal",
    "ForceNeeded",
}
"""The functions, methods and classes whose first argument is a catalogue key."""


def fields_of(template):
    """Return the fields that a message has to give: not `{@word.force}`, nor `{#skill}`."""
    return {name for _, name, _, _ in Formatter().parse(template) if name and name[0] not in "@#"}


def called_name(call):
    """Return the name of the function or method that a call calls, if it has one."""
    if isinstance(call.func, ast.Attribute):
        return call.func.attr
    return getattr(call.func, "id", None)


def messages_in(path):
    """Yield the key and the field names of each message that a source file makes."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if not isinstance(node, ast.Call) or called_name(node) not in MESSAGE_MAKERS:
            continue
        if node.args and isinstance(node.args[0], ast.Constant):
            yield node.args[0].value, {keyword.arg for keyword in node.keywords}


def sources():
    return [
        path
        for package in ("aoe_tui", "data", "screens", "widgets")
        for path in (ROOT / package).rglob("*.py")
    ]


@pytest.mark.parametrize("game", GAMES)
def test_every_message_in_the_source_is_in_the_catalogue_with_its_fields(game):
    templates = Translator(GAMES[game]).templates
    for path in sources():
        parts = path.relative_to(ROOT).parts
        of_another_game = parts[1] == "games" and len(parts) > 3 and parts[2] != game
        if not of_another_game:
            for key, fields in messages_in(path):
                assert key in templates, path
                assert fields_of(templates[key]) <= fields, key


@pytest.mark.parametrize("game", GAMES)
def test_every_verb_argument_and_key_has_a_label_and_a_meaning(game):
    templates = Translator(GAMES[game]).templates
    grammar = table_grammar(GAMES[game])
    entries = {f"verb.{name}" for name in grammar}
    entries |= {argument.entry for verb in grammar.values() for argument in verb.arguments}
    wanted = {f"{entry}.{part}" for entry in entries for part in ("label", "about")}
    for group in (
        keys.ANYWHERE,
        (*keys.FORM, keys.MORE, keys.APP_ROLLS),
        keys.PICKER,
        *keys.BY_SCREEN.values(),
    ):
        wanted |= {key.about.key for key in group if not key.verb}
    assert wanted - set(templates) == set()


@pytest.mark.parametrize("game", GAMES)
def test_no_screen_has_two_uses_for_one_key(game):
    for screen in keys.BY_SCREEN:
        pressed = [name for key in keys.keys_for_screen(GAMES[game], screen) for name in key.keys]
        assert len(pressed) == len(set(pressed))


def test_no_file_outside_the_games_and_the_demos_names_a_game():
    named = re.compile(
        r"act of everything|\b(aoe(?![-_]tui)|psychic|verse|noisyblue)\b", re.IGNORECASE
    )
    catalogues = [*(ROOT / "aoe_tui").rglob("*.toml")]
    outside = [
        path for path in sources() + catalogues if "games" not in path.relative_to(ROOT).parts
    ]
    assert [path.name for path in outside if named.search(path.read_text(encoding="utf-8"))] == []


def test_an_attack_shows_its_sums():
    table = table_with(
        "add Rin orders=ESP,AI,DI rd=ESP:1 attack=5 adapt=2",
        "skill Rin Blast order=ESP for=attack mod=4",
        "add Imp kind=enemy defence=1 evade=1d4+5",
        "status Rin blind",
    )
    assert said(table, "attack Rin dice=6,6,2,3") == (
        "Rin attacks Imp with Blast: 2D6[6*,6*] +1D6[2*] +3 orders +4 Blast +2 adapt "
        "+25 critical = 48, halved (blind) to 24. Imp's evasion: 1D4[3*] +5 = 8. "
        "Hit: 6 power -1 protection = 5 damage. Imp has 5/10 HP."
    )


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en", ["Players know Kind.", "Players know Kind to Sly.", "Players know is cleared."]),
        ("ja", ["を「Kind」に設定。", "をKindからSlyに変更。", "」を解除。"]),
    ],
)
def test_a_text_that_was_empty_or_is_emptied_leaves_no_hole(language, sentences):
    table = table_with("add Abe kind=npc")
    translator = Translator(table.game, language)
    for text, sentence in zip(("Kind", "Sly", '""'), sentences, strict=True):
        assert translator.sentences(table.run(f"set Abe about={text}").events).endswith(sentence)


def test_braces_in_a_name_are_not_a_template():
    assert said(table_with(), "add {who.id} kind=npc") == "{who.id} is added (NPC)."


def test_the_generated_docs_are_current():
    for path, text in pages().items():
        assert path.read_text(encoding="utf-8") == text, path.name


def test_each_row_of_the_book_table_names_a_command_and_a_test_that_exists():
    page = (ROOT / "docs" / "dev" / "book.md").read_text(encoding="utf-8")
    tests = "".join(
        path.read_text(encoding="utf-8")
        for kind in ("*.py", "*.txt")
        for path in (ROOT / "tests").rglob(kind)
    )
    rows = [line.strip("|").split("|") for line in page.splitlines() if line.startswith("| 3")]
    assert len(rows) >= 30
    for section, _, command, test in rows:
        assert "`" in command, section
        assert f"== {test.strip()}" in tests or f"def {test.strip(' `')}(" in tests, section
