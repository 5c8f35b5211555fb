"""The log as one HTML file that needs nothing else.

It is made from the entries that it is handed and never from the state, so the players' copy cannot hold
more than the allow-list lets through.
"""

from collections.abc import Iterator, Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from aoe_tui.i18n.translator import Translator
from aoe_tui.logs.html.outline import Session, blocks, sheets
from aoe_tui.logs.html.spans import Painter


def as_html(translator: Translator, name: str, sessions: Sequence[Session]) -> Iterator[str]:
    environment = Environment(
        loader=PackageLoader("aoe_tui.logs.html"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    yield environment.get_template("log.html").render(
        language=translator.language,
        say=translator.text,
        paint=Painter(translator),
        blocks=blocks,
        sheets=sheets,
        name=name,
        sessions=sessions,
        numbered=any(each.entry.number for session in sessions for each in session.entries),
    )
