"""Each event that format 1 could hold still opens, also the rare ones that no fixture has played.

`events-of-format-1.txt` has one of each tag and shape, as that release saved it, after its game.
"""

import json
from pathlib import Path

import msgspec
import pytest

from aoe_tui.core.events.registry import event_types
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator
from data.campaigns.migrations.format_1_events import convert_event
from data.campaigns.migrations.format_1_secrets import without_unseen_tag
from data.campaigns.migrations.format_1_states import StateConverter

LINES = Path(__file__).with_name("events-of-format-1.txt").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("game", GAMES)
def test_each_event_is_converted_and_put_into_words(game):
    types = event_types(GAMES[game].package)
    saved = [json.loads(line.removeprefix(game)) for line in LINES if line.startswith(f"{game} ")]
    assert len(saved) > 50
    for old in saved:
        new = convert_event(StateConverter(game).message_part(old))
        new = without_unseen_tag(new)
        event = msgspec.convert(new, types[new["event"]])
        for language in ("en", "ja"):
            assert Translator(GAMES[game], language)(event) or new["event"] == "hp.levels"
