"""Reading a scenario from Markdown. In doubt, text is the GM's."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.scenario import MARKS, Block, BlockKind, Chapter, Scenario
from aoe_tui.core.text import fold, printable_lines
from aoe_tui.scenario.hiding import at_line
from aoe_tui.scenario.marks import Mark, read_mark
from aoe_tui.scenario.outline import INDENTED, Line, outline
from aoe_tui.scenario.plain import plain_text

MAX_LENGTH = 1_000_000
"""How many characters a scenario may have."""


def read_scenario(text: str, default_title: str) -> Scenario:
    """Read a scenario, or refuse it by line. `default_title` serves if no heading is its title."""
    if len(text) > MAX_LENGTH:
        raise Refusal("markdown.too-long", most=MAX_LENGTH)
    if "\0" in text:
        raise Refusal("markdown.not-text")
    source = "\r\n".join(map(printable_lines, text.split("\r\n")))
    if not source.strip():
        raise Refusal("markdown.empty")
    lines = list(outline(source.replace("\r\n", "\n")))
    marks = _read_marks(lines)
    headings = [line for line in lines if line.kind == "heading" and line.number not in marks]
    headings = [heading for heading in headings if heading.shown and heading.level != INDENTED]
    title_line = _sole_highest(headings)
    scene_lines = _highest([heading for heading in headings if heading is not title_line])
    _require_distinct(scene_lines, marks)

    overview: list[Line] = []
    scenes: dict[str, list[Line]] = {}
    starts = {line.number for line in scene_lines}
    section = overview
    for line in lines:
        if line is title_line:
            section = overview
            section.append(line if line.has_comment else line._replace(written=""))
        elif line.number in starts:
            section = scenes.setdefault(line.shown, [])
            if line.has_comment:
                section.append(line._replace(kind="gm"))
        else:
            section.append(line)
    reader = _BlockReader(marks)
    return Scenario(
        title=title_line.shown if title_line else default_title,
        overview=reader.chapter("", overview),
        scenes=tuple(reader.chapter(title, body) for title, body in scenes.items()),
        source=source,
    )


def _highest(headings: Sequence[Line]) -> list[Line]:
    level = min((heading.level for heading in headings), default=0)
    return [heading for heading in headings if heading.level == level]


def _sole_highest(headings: Sequence[Line]) -> Line | None:
    highest = _highest(headings)
    return highest[0] if len(highest) == 1 else None


def _read_marks(lines: Sequence[Line]) -> dict[int, Block]:
    """Return the marks by their lines. Players' own handouts of one title are told apart."""
    marks: list[Mark] = []
    for line in lines:
        if line.kind == "heading" and (mark := read_mark(line.shown, line.written, line.number)):
            marks.append(mark)
    counts = Counter(fold(block.title) for block, _ in marks)
    blocks = {}
    for block, word in marks:
        if _is_unaddressed(block) and counts[fold(block.title)] > 1:
            blocks[block.line] = replace(block, title=f"{word} {block.title}")
        else:
            blocks[block.line] = block
    return blocks


def _is_unaddressed(mark: Block) -> bool:
    """Return whether a mark is one player's own handout, and does not say whose."""
    return mark.kind == "handout" and mark.is_private and not mark.to


def _require_distinct(scenes: Sequence[Line], marks: dict[int, Block]) -> None:
    """Refuse two scenes of one title, and two marks that `share` could not tell apart."""
    first_lines: dict[str, int] = {}
    for scene in scenes:
        first = first_lines.setdefault(fold(scene.shown), scene.number)
        if first != scene.number:
            raise at_line(scene.number, "markdown.same-title", title=scene.shown, other=first)
    first_marks: dict[str, Block] = {}
    for block in marks.values():
        other = first_marks.setdefault(fold(block.title), block)
        if other is not block and (other.kind != block.kind or _is_unaddressed(block)):
            raise at_line(block.line, "markdown.same-title", title=block.title, other=other.line)


class _BlockReader:
    """Cuts the lines of each scene into blocks, and gives those that can be given their keys."""

    def __init__(self, marks: dict[int, Block]) -> None:
        self._marks = marks
        self._counts: Counter[str] = Counter()

    def chapter(self, title: str, lines: Sequence[Line]) -> Chapter:
        """Return a scene, or with no title the overview, in which nothing is read aloud."""
        blocks: list[Block] = []
        may_open = True
        for section in _sections(lines):
            first = section[0]
            may_open = may_open and first.kind != "heading"
            if first.number in self._marks:
                mark = self._marks[first.number]
                end = _second_quote(section) if mark.kind == "npc" else len(section)
                blocks.append(self._keyed(_filled(mark, section[:end])))
                commands = [line for line in section[:end] if line.kind in ("prepare", "fence")]
                rest = commands + section[end:]
            else:
                rest = section
            for block in _plain_blocks(rest, is_scene=bool(title)):
                if block.kind == "aloud":
                    kind: BlockKind = "opening" if may_open else "aloud"
                    blocks.append(self._keyed(replace(block, kind=kind), title))
                    may_open = False
                else:
                    blocks.append(block)
        return Chapter(title, tuple(blocks))

    def _keyed(self, block: Block, scene: str = "") -> Block:
        group = f"mark/{fold(block.title)}" if block.kind in MARKS else f"aloud/{fold(scene)}"
        self._counts[group] += 1
        return replace(block, key=f"{group}/{self._counts[group]}")


def _sections(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Yield the stretches that each start at a heading or a rule, or at the first line."""
    section: list[Line] = []
    for line in lines:
        if line.kind in ("heading", "rule") and section:
            yield section
            section = []
        section.append(line)
    if section:
        yield section


def _second_quote(section: Sequence[Line]) -> int:
    """Return the index of a quote that the GM's text parts from the first, or else the end.

    Under an NPC, it may be a confession, and so is no part of the introduction.
    """
    has_quote = has_ended = False
    for index, line in enumerate(section):
        if line.kind == "quote":
            if has_ended:
                return index
            has_quote = True
        elif has_quote and line.written.strip():
            has_ended = True
    return len(section)


def _filled(mark: Block, section: Sequence[Line]) -> Block:
    """Return a mark with the text under it. Of an NPC's, only the quote is for the players."""
    heading, *lines = section
    shown_kinds = ("quote",) if mark.kind == "npc" else ("quote", "text")
    shown = [line.shown if line.kind in shown_kinds else "" for line in lines]
    kept_back = [heading] if heading.has_comment else []
    for line in lines:
        if line.has_comment or line.kind not in (*shown_kinds, "prepare", "fence"):
            kept_back.append(line)
    return replace(mark, text=plain_text("\n".join(shown)), notes=_as_written(kept_back))


def _plain_blocks(section: Sequence[Line], is_scene: bool) -> Iterator[Block]:
    """Yield the GM's text, the passages to read aloud and the lines that prepare, in order."""

    def kind_of(line: Line) -> str:
        if line.kind in ("prepare", "fence") or (line.kind == "quote" and is_scene):
            return line.kind
        return "gm"

    for kind, group in groupby(section, kind_of):
        lines = list(group)
        number = lines[0].number
        shown = "\n".join(line.shown for line in lines)
        if kind == "prepare":
            yield Block("prepare", number, notes=shown)
        elif kind == "quote" and (text := plain_text(shown)):
            comments = _as_written([line for line in lines if line.has_comment])
            yield Block("aloud", number, text=text, notes=comments)
        elif kind != "fence" and (notes := _as_written(lines)).strip(">＞ \n"):
            yield Block("gm", number, notes=notes)


def _as_written(lines: Sequence[Line]) -> str:
    return "\n".join(line.written for line in lines).strip("\n")
