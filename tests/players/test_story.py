"""What players get of a scenario, and of notes that are changed later."""

import pytest

from aoe_tui.logs.formats import FORMATS
from aoe_tui.players.projection import Projection
from aoe_tui.players.view import build_players_view
from tests.support.stories import log_of, story_table
from tests.support.tables import refusal_of, table_with


def view_of(table):
    return build_players_view(Projection(table.store))


def last_number(table):
    return table.store.head.count


@pytest.mark.parametrize("file_format", FORMATS)
def test_a_private_handout_is_marked_for_its_reader_and_names_no_other(file_format):
    table = story_table("share Letter to=Rin,Mei", "remove Mei", "set Rin name=Rina")
    hers = log_of(table, file_format, member="rina")
    assert "Do not give blood." in hers
    assert "for the eyes of" in hers
    assert "Mei" not in hers
    assert "Letter" not in log_of(table, file_format) + log_of(table, file_format, member="Goro")


@pytest.mark.parametrize("name", ["Nobody", "Shirase", "Mei", "Spy", "Ri", "party", ""])
def test_only_the_whole_name_of_a_known_member_will_do(name):
    table = story_table("share Shirase", "set Mei hidden", "secret add Spy kind=ally hp=3")
    assert refusal_of(lambda: log_of(table, member=name)) == (
        f"Nobody in the party is called {name}. Give the whole name of one of these: Rin, Goro."
    )


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("scene title=Clinic", "It smells of iodine."),
        ("read", "A bell rings"),
        ("share Tide", "High water"),
        ("share Letter", "Do not give blood."),
        ("share Shirase", "A stooped man."),
        ("say Mei Hello there", "Hello there"),
        ("check Rin clue=Ledger total=20", "Six were discharged."),
    ],
)
def test_undo_secret_reveal_and_amend(line, text):
    table = story_table("scene next", line)

    def is_seen():
        return text in log_of(table, member="Rin")

    assert is_seen()
    table.run("undo")
    assert not is_seen()
    table.run(f"secret {line}")
    secret = last_number(table)
    assert not is_seen()
    table.run(f"reveal {secret}")
    assert is_seen()
    assert (text in log_of(table)) == (line != "share Letter")
    table.run(f"amend {secret} drop")
    assert not is_seen()


def test_an_amendment_moves_a_handout_to_another_player():
    table = story_table("share Letter")
    table.run(f"amend {last_number(table)} share Letter to=Mei")
    assert "Letter" not in log_of(table, member="Rin")
    assert "Letter" in log_of(table, member="Mei")


def test_the_scene_is_the_last_that_players_saw_open():
    table = story_table()
    for line, title in [
        ("note Before", ""),
        ("scene next", "Quay"),
        ("secret scene next", "Quay"),
        ("reveal 7", "Clinic"),
        ("scene close", ""),
        ("undo", "Clinic"),
        ("session next force", ""),
    ]:
        table.run(line)
        assert view_of(table).scene == title, line


def test_what_players_know_of_someone_shows_once_they_are_introduced():
    table = story_table("set Shirase about=Doctor gm-note=Killer")
    assert view_of(table).people == []
    table.run("share Shirase")
    assert [list(row.cells) for row in view_of(table).people] == [["Shirase", "Doctor"]]
    assert "Killer" not in repr(view_of(table))
    table.run("undo")
    assert view_of(table).people == []


@pytest.mark.parametrize("share", ["share Shirase", "share Shirase to=Rin"])
@pytest.mark.parametrize(
    ("lines", "is_seen"),
    [
        ([], True),
        (["remove Shirase"], True),
        (["set Shirase hidden"], False),
        (["secret set Shirase hidden"], False),
        (["set Shirase hidden", "remove Shirase"], False),
        (["set Shirase hidden", "set Shirase hidden=no"], True),
        (["set Shirase hidden", "undo"], True),
    ],
)
def test_an_introduction_leaves_the_players_log_while_the_npc_is_hidden(share, lines, is_seen):
    table = story_table(f"{share} why=Knocking", *lines)
    log = log_of(table, member="Rin")
    assert [text in log for text in ("Shirase", "A stooped man.", "Knocking")] == [is_seen] * 3
    assert "A stooped man." in log_of(table, players=False)


@pytest.mark.parametrize(
    ("lines", "people"),
    [
        (["share Shirase"], [["Shirase", "A stooped man."]]),
        (["say Shirase Hello", "share Shirase to=Rin"], []),
        (["say Shirase Hello", "secret share Shirase"], []),
        (["secret share Shirase", "reveal 5"], [["Shirase", "A stooped man."]]),
    ],
)
def test_an_introduction_to_the_table_becomes_what_players_know(lines, people):
    assert [list(row.cells) for row in view_of(story_table(*lines)).people] == people


@pytest.mark.parametrize("kind", ["npc", "ally"])
@pytest.mark.parametrize(
    ("known", "secrets"),
    [
        ([], ["share Shirase"]),
        ([], ["set Shirase about=Killer"]),
        ([], ["share Shirase", "set Shirase about=Killer"]),
        ([], ["set Shirase about=Killer", "set Shirase about="]),
        (["set Shirase about=Doctor"], ["set Shirase about="]),
        (["set Shirase hidden"], ["share Shirase force"]),
        (["set Shirase hidden"], ["set Shirase hidden=no"]),
    ],
)
def test_an_open_introduction_tells_the_same_whatever_was_done_in_secret(kind, known, secrets):
    def seen_after(lines):
        table = story_table(f"set Shirase kind={kind}", *known, *lines, "share Shirase force")
        people = Projection(table.store).view.state.roster
        return [(who.name, who.about) for who in people], log_of(table).count("A stooped man.")

    people, introductions = seen_after(f"secret {line}" for line in secrets)
    assert (people, introductions) == seen_after([])
    assert people[-1] == ("Shirase", "Doctor" if "Doctor" in str(known) else "A stooped man.")


@pytest.mark.parametrize("hide", ["set Shirase hidden", "secret set Shirase hidden"])
def test_a_private_introduction_of_someone_hidden_needs_force_and_leaves_them_hidden(hide):
    table = story_table("say Shirase Hello", hide)
    refusal = refusal_of(lambda: table.run("share Shirase to=Rin"))
    assert "Shirase is hidden, and this would tell a player of them." in refusal
    assert "Shirase" not in log_of(table, member="Rin")
    table.run("share Shirase to=Rin force")
    assert "A stooped man." in log_of(table, member="Rin")
    assert "Shirase" not in log_of(table) + log_of(table, member="Mei")
    assert table.who("Shirase").hidden


def notes_seen(*lines):
    """Return the notes in the players' log after some lines."""
    log = log_of(table_with(*lines))
    return [line.partition("Note: ")[2] for line in log.splitlines() if "Note" in line]


@pytest.mark.parametrize(
    ("lines", "notes"),
    [
        (["note a", "note b", "session next", "edit-note 1 c"], ["c", "b"]),
        (["note a", "edit-note 1 b", "edit-note 1 c"], ["c"]),
        (["note a", "edit-note 1 b", "undo"], ["a"]),
        (["note a", "note b", "drop-note 1"], ["b"]),
        (["note a", "drop-note 1", "amend 2 drop"], ["a"]),
        (["note a", "secret edit-note 1 b"], ["a"]),
        (["note a", "secret edit-note 1 b", "reveal 2"], ["b"]),
        (["secret note a", "edit-note 1 b"], []),
        (["secret note a", "edit-note 1 b", "reveal 1"], ["b"]),
        (["secret note a", "secret edit-note 1 b", "reveal 1"], ["b"]),
        (["secret note a", "reveal 1", "edit-note 1 b"], ["b"]),
        (["secret note a", "reveal 1", "secret edit-note 1 b"], ["a"]),
        (["secret note a", "reveal 1", "drop-note 1"], []),
    ],
)
def test_players_read_a_note_as_it_now_stands(lines, notes):
    assert notes_seen(*lines) == notes


def test_the_gm_keeps_the_history_of_a_note_except_in_the_story():
    table = table_with("note first", "edit-note 1 second", "note third", "drop-note 3")
    log = log_of(table, players=False)
    assert all(text in log for text in ("first", "second", "third", "Note 3 is dropped"))
    story = log_of(table, players=False, story=True)
    assert [line[13:] for line in story.splitlines()[1:] if line] == ["Note: second"]
