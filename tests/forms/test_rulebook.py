"""Every status, kind of check, table rule and moment has an entry in help, in both languages."""

from typing import get_args

import pytest

from aoe_tui.core.catalogues import LANGUAGES
from aoe_tui.core.model.abilities import Moment
from aoe_tui.forms.ranking import Rank, rank
from aoe_tui.forms.reference import own_arguments
from aoe_tui.forms.rulebook import written_rules
from aoe_tui.games.registry import GAMES
from aoe_tui.session.table import table_grammar


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", GAMES)
def test_every_status_check_table_rule_and_moment_has_an_entry(name, language):
    game = GAMES[name]
    grammar = table_grammar(game)
    keys = {rule.key for rule in written_rules(game, language)}
    wanted = {"basic-check", *(f"status.{status}" for status in game.statuses)}
    wanted |= {f"moment.{moment}" for moment in get_args(Moment)}
    wanted |= {f"rule.{argument.key}" for argument in own_arguments(grammar["rule"])}
    assert wanted - keys == set()
    for key in {"for", "kind"} & set(grammar["check"].keys):
        for kind in grammar["check"].keys[key].value_type.options:
            assert {f"check.{kind}", f"purpose.{kind}"} & keys, kind


@pytest.mark.parametrize("name", GAMES)
def test_the_languages_have_the_same_entries_and_rulings(name):
    english, japanese = (written_rules(GAMES[name], language) for language in LANGUAGES)
    assert [(rule.key, bool(rule.ruling)) for rule in english] == [
        (rule.key, bool(rule.ruling)) for rule in japanese
    ]
    for in_english, in_japanese in zip(english, japanese, strict=True):
        assert in_japanese.name in in_english.other_names
        assert in_english.name in in_japanese.other_names


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("ONE-more", Rank.WHOLE_NAME),
        ("ﾜﾝﾓｱ", Rank.WHOLE_NAME),
        ("【ワンモア】", Rank.WHOLE_NAME),
        ("one", Rank.START_OF_NAME),
        ("more", Rank.PART_OF_NAME),
        ("turn extra", Rank.TEXT),
        ("extra cheese", None),
    ],
)
def test_a_name_ranks_above_the_text(query, expected):
    assert rank(query, ["One More", "ワンモア"], "An extra turn.") == expected
