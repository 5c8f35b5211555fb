"""What has to hold of a result and of a refusal, and how often each came."""

from collections import Counter

from hypothesis import event, given, note, settings
from hypothesis import strategies as st

from aoe_tui.core.catalogues import LANGUAGES
from aoe_tui.core.messages import Refusal
from aoe_tui.i18n.translator import Translator


def fuzz(check, *, rounds, accepting):
    """Call `check` with a `draw`, for so many times the profile's examples.

    It returns whether its input was accepted. That has to be so for the share `accepting`, or the
    input would be testing only the first refusal.
    """
    counts = Counter()

    @settings(max_examples=round(settings().max_examples * rounds))
    @given(st.data())
    def run(data):
        is_accepted = check(data.draw)
        event("accepted" if is_accepted else "refused")
        counts[is_accepted] += 1

    run()
    assert counts[True] >= accepting * counts.total(), counts


def assert_worded(game, messages):
    """Put messages into words in each language, which a file or a terminal has to take."""
    for language in LANGUAGES:
        text = Translator(game, language).sentences(messages)
        text.encode()
        assert not set(text) & set("\0\x1b\u202e"), text


def outcome(table, action):
    """Return an action's reply or its refusal. A refusal has to leave the table as it was."""
    head = table.store.head
    try:
        reply = action()
    except Refusal as refusal:
        assert_worded(table.game, [refusal.message])
        assert table.store.head is head
        return refusal
    assert_worded(table.game, reply.events)
    return reply


def run(table, line):
    """Return the reply to a GM's line, or its refusal."""
    note(f"GM: {line!r}")
    return outcome(table, lambda: table.run(line))


def stands(table, line):
    """Run a GM's line, and return whether it was accepted."""
    return not isinstance(run(table, line), Refusal)
