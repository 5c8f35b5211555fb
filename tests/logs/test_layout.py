"""The log's rows, as the text and Markdown logs show them."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from aoe_tui.core.events.base import Event
from aoe_tui.core.events.people import people_in
from aoe_tui.core.events.skills import SkillFired, SkillSettled
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.who import Who
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator
from aoe_tui.layout.arranging import lay_out
from aoe_tui.logs.entries import entry_text, log_matcher
from aoe_tui.logs.formats import export_log
from aoe_tui.players.projection import Projection
from aoe_tui.session.history import newest_first
from tests.support.fights import BARRAGE, CAST
from tests.support.tables import demo_table, random_line, table_with


def rows_after(table, line, language="en"):
    table.run(line)
    newest = next(newest_first(table.store))
    return entry_text(Translator(table.game, language), newest).splitlines()


def exported(table, file_format):
    return export_log(table, "Saga", file_format, "all", players=False)


def found(table, query, language="en"):
    log = filter(log_matcher(Translator(table.game, language), query), newest_first(table.store))
    return [logged.entry.line.split()[0] for logged in log]


def test_each_target_has_a_row_and_each_skill_is_under_its_cause():
    assert rows_after(table_with(*CAST), BARRAGE) == [
        "Mira: Barrage, 63  [1/2 uses]",
        "  Ghoul     HIT     9 damage, dead  (evasion 45; 9 power)",
        "  Tide      HIT     7 damage, 13/20, poison 2"
        "  (evasion 48; 9 power, protection took off 2)",
        "    └ Tide's Brine: Mira  4 damage, 10/14",
        "      └ Mira's Mirror: Tide  2 damage, 11/20, goes for Mira",
    ]


def test_the_players_get_no_name_of_a_foes_skill():
    table = table_with(*CAST, "fight", "initiative", BARRAGE)
    text = entry_text(Translator(table.game), next(Projection(table.store).log()))
    assert "Mira's Mirror" in text
    assert "4 damage, 10/14" in text
    assert [secret for secret in ("Brine", "/20", "48") if secret in text] == []


def test_a_dodge_is_the_defenders_success():
    assert rows_after(table_with(*CAST), "attack Ghoul Mira") == [
        "Ghoul attacks, 40",
        "  Mira      EVADED  evasion 60",
    ]


def test_an_offer_is_under_its_cause_and_its_answer_comes_before_the_hit():
    table = table_with(*CAST)
    assert rows_after(table, "attack Tide Rin") == [
        "Tide attacks, 50",
        "  Rin's evasion: 5.",
        "    黒田 may use Cover.",
    ]
    assert rows_after(table, "react 黒田 Cover") == [
        "    └ 黒田's Cover: 黒田 covers Rin.  [0/1 uses]",
        "  黒田      HIT     5 damage, 13/18  (8 power, protection took off 3)",
    ]


def test_a_passive_cover_is_the_outcome_of_the_targets_row():
    table = table_with(*CAST[:-1], "skill 黒田 Wall passive when=ally-hit cover")
    assert rows_after(table, "attack Tide Rin")[1:] == [
        "  Rin       COVERED  by 黒田  (evasion 5)",
        "    └ 黒田's Wall",
        "  黒田      HIT      5 damage, 13/18  (8 power, protection took off 3)",
    ]


def test_a_second_phase_is_under_the_hit_that_brought_it():
    rows = rows_after(table_with(*CAST), "attack Mira Tide damage=30")
    assert rows[2:] == ["    └ Tide's Moult: Tide  becomes Unbound, 30/30"]


def test_what_the_clock_sets_off_is_not_under_the_attack_before_it():
    table = table_with(
        "add Rin kind=ally attack=3 hit=50 initiative=9",
        "add Ogre kind=boss hp=40 evade=10 initiative=1",
        "skill Ogre Regrow passive when=turn-start heal=2",
        "skill Ogre Rest when=turn-start heal=1 uses=1",
        "fight",
        "initiative",
    )
    assert rows_after(table, "attack Rin Ogre")[2:] == [
        "Ogre's Regrow, as their turn starts: Ogre  heals 2, 39/40",
        "Ogre may use Rest.",
    ]


@pytest.mark.parametrize(("language", "hit"), [("en", "HIT"), ("ja", "命中")])
def test_outcomes_line_up_in_cells(language, hit):
    table = table_with(*CAST[:-1], "add 深海の大司教 kind=enemy evade=1")
    rows = rows_after(table, "attack Mira Ghoul,深海の大司教 skill=Barrage", language)
    assert [cell_len(row[: row.index(hit)]) for row in rows[1:]] == [16, 16]


def test_a_check_has_its_verdict_in_the_outcome_column():
    [row] = rows_after(table_with("add Rin orders=ESP,AI,DI"), "check Rin vs=15 total=9")
    assert row == "Rin       FAILURE  purpose check 9*, against 15"


def test_bookkeeping_is_folded_but_stays_in_json_html_and_search():
    table = table_with(*CAST)
    assert "Bookkeeping: 11 changes, for Mira, 黒田, Rin, Ghoul and 2 more" in exported(
        table, "text"
    )
    assert "gains the skill" not in exported(table, "text") + exported(table, "md")
    assert len([item for item in json.loads(exported(table, "json")) if "line" in item]) == len(
        CAST
    )
    inside = exported(table, "html").split("<details>")[1].split("</details>")[0]
    assert inside.count("gains the skill") == 5
    assert found(table, "gains moult") == ["skill"]


def test_a_marked_entry_is_never_folded():
    table = table_with(*CAST, "secret skill Tide Lure", "skill Rin Slip", "undo")
    assert "(secret) Tide gains the skill Lure." in exported(table, "text")
    assert "(undone) Rin gains the skill Slip." in exported(table, "text")


def test_search_finds_what_the_rows_say_and_what_they_leave_out():
    table = table_with(*CAST, "attack Ghoul Mira", BARRAGE)
    assert found(table, "evaded mira") == ["attack"]
    assert found(table, "0/9") == ["attack"]
    assert found(table, "evaded barrage") == []
    assert found(table, "Miraを狙う", "ja") == ["attack"]


def test_markdown_nests_rows_and_makes_headings_of_rounds():
    lines = exported(table_with(*CAST, "fight", "initiative", BARRAGE), "md").splitlines()
    assert "### Round 1" in lines
    assert "  - Ghoul **HIT** 9 damage, dead *(evasion 45; 9 power)*" in lines
    assert "    - Tide's Brine: Mira 4 damage, 10/14" in lines


def test_an_event_that_declares_nothing_gets_a_row_under_its_cause():
    class Sparkled(Event, frozen=True, tag="sparkled"):
        who: Who

    who = Who(1, "Rin")
    events = [
        SkillFired(who, "Glow", "round-start"),
        Sparkled(who),
        Sparkled(who),
        SkillSettled(who),
    ]
    rows = lay_out([*events, SkillSettled(who), Sparkled(who)])
    assert [row.depth for row in rows] == [0, 1, 1, 0]
    assert rows[-1].cells.words == [Sparkled(who).message()]


@pytest.mark.parametrize("game", GAMES)
@given(st.randoms(use_true_random=True))
def test_any_entry_has_rows_that_name_everyone_whom_it_is_about(game, random):
    table = demo_table(game, random.random())
    for _ in range(30):
        with suppress(Refusal):
            table.run(random_line(table, random, but=()))
    for logged in [*newest_first(table.store), *Projection(table.store).log()]:
        told = [event for event in logged.entry.events if Translator(table.game)(event)]
        for language in ("en", "ja"):
            translator = Translator(table.game, language)
            text = entry_text(translator, logged)
            assert bool(text) == bool(told)
            for event in told:
                for who in people_in(event.subjects):
                    assert who.name in text or who.name not in translator(event)


@pytest.mark.parametrize("line", ["attack Rin Imp total=9", "check Rin for=attack total=9 vs=5"])
def test_a_skills_text_comes_after_the_roll_that_it_goes_into(line):
    table = table_with(
        "add Rin orders=ESP,AI,DI",
        'skill Rin Blast for=attack text="A lance."',
        "add Imp kind=enemy evade=1",
    )
    rows = rows_after(table, line)
    assert rows[0].startswith("Rin")
    assert rows[1] == '  "A lance."'
