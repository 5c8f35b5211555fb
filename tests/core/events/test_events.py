"""Every event says what players see of it, and can be put into words."""

from string import Formatter

import pytest

from aoe_tui.core.events.base import Event
from aoe_tui.core.events.registry import event_types
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator
from tests.i18n.test_wording import fields_of

every_game = pytest.mark.parametrize("game", GAMES)


def events_of(game):
    return list(event_types(GAMES[game].package).values())


def stand_ins(event_type):
    """Return the events that players may see in the place of this one."""
    players = event_type.players
    options = (players.party, players.foe, players.outcome)
    return [option for option in options if isinstance(option, type)]


@every_game
def test_each_event_declares_what_players_see(game):
    assert [event.tag() for event in events_of(game) if "players" not in vars(event)] == []


@every_game
def test_what_players_see_instead_is_filled_from_the_events_own_fields(game):
    for event in events_of(game):
        for other in stand_ins(event):
            assert set(other.__struct_fields__) < set(event.__struct_fields__), event.tag()


@every_game
@pytest.mark.parametrize("language", ["en", "ja"])
def test_each_events_template_needs_only_its_fields(game, language):
    templates = Translator(GAMES[game], language).templates
    for saved in events_of(game):
        for event in (saved, *stand_ins(saved)):
            if event.message is not Event.message:
                continue
            template = templates[event.tag()]
            assert fields_of(template) <= set(event.__struct_fields__), event.tag()
            for _, _, spec, _ in Formatter().parse(template):
                if spec and spec.startswith("@") and spec not in ("@status", "@stat", "@pool"):
                    assert any(key.startswith(f"{spec[1:]}.") for key in templates), event.tag()
