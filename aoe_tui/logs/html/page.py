"""The log as one HTML file that needs nothing else.

It is made from the entries that it is handed and never from the state, so the players' copy cannot
hold more than the allow-list lets through.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from aoe_tui.core.messages import message
from aoe_tui.i18n.translator import Translator
from aoe_tui.layout.columns import verdict_text
from aoe_tui.logs.html.outline import blocks, sheets
from aoe_tui.logs.html.spans import Painter
from aoe_tui.logs.html.templating import templates_in
from aoe_tui.logs.sessions import SessionLog

_TEMPLATES = templates_in("aoe_tui.logs.html")


def as_html(translator: Translator, name: str, sessions: Sequence[SessionLog]) -> Iterator[str]:
    """Yield the page of a campaign's sessions, as one string."""
    # Only the GM's copy has the numbers of the entries.
    numbered = any(logged.entry.number for session in sessions for logged in session.entries)
    yield _TEMPLATES.get_template("log.html").render(
        language=translator.language,
        translate=translator.text,
        verdict_text=partial(verdict_text, translator),
        message=message,
        painter=Painter(translator),
        blocks=blocks,
        sheets=sheets,
        name=name,
        sessions=sessions,
        numbered=numbered,
    )
