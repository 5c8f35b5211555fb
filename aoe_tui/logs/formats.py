"""Whole sessions of the log as text, Markdown, JSON or HTML."""

import re
from collections.abc import Callable, Iterator, Sequence

import msgspec

from aoe_tui.core.catalogues import Language
from aoe_tui.core.events.session import SummaryHeading
from aoe_tui.core.events.story import Said
from aoe_tui.core.stored import Json
from aoe_tui.i18n.translator import Translator
from aoe_tui.layout.columns import Columns, WordedRow, plain_text
from aoe_tui.layout.entries import Fold, entry_marks, entry_rows, folded, headline_index
from aoe_tui.layout.passages import Passage
from aoe_tui.logs.entries import entry_lines, row_text
from aoe_tui.logs.sessions import SessionChoice, SessionLog, session_logs
from aoe_tui.session.history import LogItem
from aoe_tui.session.table import Table

_MARKDOWN_SIGN = re.compile(r"([\\`*_\[\]<>|~&#$]|(?<=%)%|(?<==)=)")
"""What is markup, with Obsidian's `%%` and `==`."""
_INDENTATION = re.compile(r"^[ \t]+|(?<=<br>)[ \t]+")
_BLANK_LINES = re.compile(r"\n\s*\n")
_LIST_SIGN = re.compile(r"^(\d*)([-+.)])")
"""What would start a list of its own, at the start of an item."""


def as_text(translator: Translator, name: str, sessions: Sequence[SessionLog]) -> Iterator[str]:
    """Yield the lines of a campaign's log as plain text."""
    for session in sessions:
        heading = translator.text("log.heading", name=name, session=session.number)
        yield f"== {heading} =="
        for item in folded(session.entries):
            if isinstance(item, Fold):
                yield _gutter(item.items[0]) + translator(item.summary)
            else:
                yield from entry_lines(translator, item, _gutter(item), sums=session.has_sums)
        for event in session.summary:
            text = translator(event)
            yield f"\n{text}" if isinstance(event, SummaryHeading) else f"  {text}"
        yield ""


def as_markdown(translator: Translator, name: str, sessions: Sequence[SessionLog]) -> Iterator[str]:
    """Yield the lines of a campaign's log as Markdown."""
    for session in sessions:
        heading = translator.text("log.heading", name=name, session=session.number)
        yield f"# {_escape_markdown(heading)}\n"
        for item in folded(session.entries):
            if isinstance(item, Fold):
                summary = _escape_markdown(translator(item.summary))
                yield f"- {_markdown_gutter(item.items[0])}{summary}"
            else:
                yield from _markdown_lines(translator, item, sums=session.has_sums)
        for event in session.summary:
            text = _escape_markdown(translator(event))
            yield f"\n## {text}\n" if isinstance(event, SummaryHeading) else f"- {text}"
        yield ""


def as_json(translator: Translator, name: str, sessions: Sequence[SessionLog]) -> Iterator[str]:
    """Yield a campaign's log as one JSON list, with an object for each entry and each summary."""
    objects = []
    for session in sessions:
        to_json = _entry_json if session.has_sums else _story_json
        objects += [to_json(translator, logged) for logged in session.entries]
        if session.summary:
            text = "\n".join(translator(event) for event in session.summary)
            objects.append({"session": session.number, "summary": True, "text": text})
    yield msgspec.json.format(msgspec.json.encode(objects)).decode()


def as_html(translator: Translator, name: str, sessions: Sequence[SessionLog]) -> Iterator[str]:
    """Yield a campaign's log as one HTML page."""
    from aoe_tui.logs.html import page  # Jinja2 would slow every start.

    return page.as_html(translator, name, sessions)


FORMATS: dict[str, Callable[[Translator, str, Sequence[SessionLog]], Iterator[str]]] = {
    "text": as_text,
    "md": as_markdown,
    "json": as_json,
    "html": as_html,
}


def export_log(
    table: Table,
    name: str,
    file_format: str,
    session: SessionChoice,
    *,
    players: bool,
    member: str | None = None,
    story: bool = False,
    language: Language = "en",
) -> str:
    """Return the GM's or the players' copy of a campaign's log, in one of the `FORMATS`.

    `member` and `story` are `--as` and `--story` of the `log` command.
    """
    write = FORMATS[file_format]
    sessions = session_logs(table, session, players=players, member=member, story=story)
    lines = write(Translator(table.game, language), name, sessions)
    return "".join(f"{line}\n" for line in lines)


def _entry_json(translator: Translator, logged: LogItem) -> Json:
    """Return an entry's object. The players' entries have no number, and get none of the detail."""
    entry = logged.entry
    fields: Json = {
        "session": entry.session,
        "time": entry.time,
        "text": translator.sentences(entry.events),
    }
    if entry.number:
        fields |= {
            "action": entry.number,
            "line": entry.line,
            "by": entry.by,
            "result": entry.result,
            "undone": logged.undone,
            "amended": logged.amended,
            "secret": entry.secret,
            "dice": [die.face for die in entry.dice],
        }
    return fields


def _story_json(translator: Translator, logged: LogItem) -> Json:
    """Return the object of an entry of the story, whose text has a line for each row."""
    entry = logged.entry
    rows = entry_rows(logged, sums=False)
    columns = Columns(translator, rows)
    lines = [
        translator(row.event) if row.passage else row_text(columns.worded(row)) for row in rows
    ]
    fields: Json = {"session": entry.session, "time": entry.time, "text": "\n".join(lines)}
    if entry.number:
        fields |= {"action": entry.number, "secret": entry.secret}
    return fields


def _markdown_lines(translator: Translator, logged: LogItem, *, sums: bool) -> Iterator[str]:
    """Yield an entry's rows as a nested list, its rules as headings and its passages as quotes."""
    rows = entry_rows(logged, sums=sums)
    columns = Columns(translator, rows)
    marks = _escape_markdown(entry_marks(translator, logged))
    headline = headline_index(rows)
    depths: list[int] = []  # Of the rows that the next one could be nested under.
    for index, row in enumerate(rows):
        worded = columns.worded(row)
        if row.passage:
            has_number = sums and index == headline and logged.entry.number
            prefix = f"**{logged.entry.number}** " if has_number else ""
            yield _markdown_quote(prefix + marks, worded, row.passage)
            depths = []
            continue
        text = _markdown_row(worded)
        if isinstance(row.event, Said):
            speech = _escape_markdown(plain_text(worded.body))
            text = f"**{_escape_markdown(plain_text(worded.lead).strip())}** {speech}"
        if row.kind == "rule":
            heading = "###" if row.event.scene_title is None else "##"
            yield f"\n{heading} {marks}{text}\n"
            depths = []
            continue
        depths = [depth for depth in depths if depth < row.depth] + [row.depth]
        if index == headline:
            yield f"- {_markdown_gutter(logged)}{marks}{text}"
        else:
            yield "  " * (len(depths) - 1) + "- " + _LIST_SIGN.sub(r"\1\\\2", text)


def _markdown_quote(prefix: str, worded: WordedRow, passage: Passage) -> str:
    """Return a passage as a block quote that starts with its heading in bold."""
    heading = _escape_markdown(plain_text(worded.body).strip())
    paragraphs = [f"{prefix}**{heading}**" if heading else prefix.strip()]
    for paragraph in _BLANK_LINES.split(passage.text):
        text = _LIST_SIGN.sub(r"\1\\\2", _escape_markdown(paragraph))
        paragraphs.append(_INDENTATION.sub(lambda spaces: "&nbsp;" * len(spaces[0]), text))
    return "\n" + "\n>\n".join(f"> {text}" for text in paragraphs if text) + "\n"


def _markdown_row(worded: WordedRow) -> str:
    """Return a row with its outcome in bold, its costs in brackets and its sums in italics."""
    pieces = []
    for piece in [*worded.lead[1:], *worded.body]:
        if text := _escape_markdown(piece.text.strip()):
            pieces.append(f"**{text}**" if piece.look in ("good", "bad", "even") else text)
    if worded.costs:
        pieces.append(_escape_markdown(f"[{worded.costs}]"))
    if worded.sums:
        pieces.append(f"*({_escape_markdown(worded.sums)})*")
    return " ".join(pieces)


def _gutter(logged: LogItem) -> str:
    return f"{logged.entry.number or '':>4}  {_clock_time(logged)}  "


def _markdown_gutter(logged: LogItem) -> str:
    number = f"**{logged.entry.number}** " if logged.entry.number else ""
    return f"{number}{_clock_time(logged)} "


def _clock_time(logged: LogItem) -> str:
    """Return the hours and minutes of an entry's ISO 8601 time."""
    return logged.entry.time[11:16]


def _escape_markdown(text: str) -> str:
    """Return Markdown that shows the text as it is, line breaks too, and reads no markup in it."""
    return _MARKDOWN_SIGN.sub(r"\\\1", text).replace("\n", "<br>")
