"""Several lines as one action, and notes of several lines."""

import pytest

from aoe_tui.core.messages import Refusal
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator
from aoe_tui.logs.formats import export_log
from aoe_tui.session.batch import run_as_one_action
from tests.support.tables import demo_table, table_with


@pytest.mark.parametrize("game", GAMES)
def test_lines_do_together_what_they_do_one_by_one_and_can_be_replayed(game):
    lines = ["initiative", "add Imp kind=enemy hp=9", "roll 3d6", "damage Imp 2", "note a␤b"]
    together, apart = demo_table(game), demo_table(game)
    for table in (together, apart):
        table.run("note first")
    count = together.store.head.count
    run_as_one_action(together, "\n".join(lines))
    for line in lines:
        apart.run(line)
    assert together.store.head.count == count + 1
    assert together.store.head.state == apart.store.head.state
    together.run(f"amend {count} note changed")
    assert together.store.head.state == apart.store.head.state
    assert together.run("show notes").result["notes"][-2:] == ["changed", "a\nb"]


def test_a_line_knows_the_names_that_earlier_lines_add():
    table = table_with("add Imp kind=enemy hp=9")
    run_as_one_action(table, "add Force kind=enemy hp=9\ndamage Imp,Force 2\nstatus Force blind")
    assert table.who("Force").hp == 7


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("note a\n\n# b\ndamage Nobody 1\nnote c", "Line 4: No one is called Nobody"),
        ("note a\nundo", "Line 2: undo cannot be part"),
        ("show Rin\nnote a", "Line 1: show cannot be part"),
        ("session next force\nnote a", "Line 1: session cannot be part"),
        ("note a\nsecret note b", "Line 2 is secret"),
        ("roll S2d6\nnote a", "Line 1 is secret"),
        ("# a\n", "no command"),
    ],
)
def test_a_refusal_names_its_line_and_nothing_is_saved(text, reason):
    table = demo_table()
    head = table.store.head
    with pytest.raises(Refusal) as refused:
        run_as_one_action(table, text)
    assert reason in Translator(table.game)(refused.value.message)
    assert table.store.head is head


@pytest.mark.parametrize("players", [False, True])
@pytest.mark.parametrize(
    ("file_format", "written"),
    [
        ("text", "one\n" + " " * 13 + "- two\\n\n"),
        ("md", "one<br>- two\\\\n\n"),
        ("json", r'one\n- two\\n"'),
        ("html", '<span class="words">Note: one\n- two\\n</span>'),
    ],
)
def test_a_note_keeps_its_lines_in_every_format_and_a_backslash_is_a_letter(
    file_format, written, players
):
    table = table_with(r"note one␤- two\n")
    assert written in export_log(table, "Saga", file_format, None, players=players)
