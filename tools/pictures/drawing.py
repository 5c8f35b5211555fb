"""Drawing a terminal's screen, or a phone's, as a PNG file."""

import html
import shutil
import subprocess
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

from playwright.async_api import Page, async_playwright
from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from rich.terminal_theme import TerminalTheme
from textual.app import App

from aoe_tui.core.catalogues import Language

Size = tuple[int, int]

_PHONE = {"width": 390, "height": 720}
_COLOURS = 64
_TANGO = [
    (46, 52, 54),
    (224, 60, 60),
    (78, 154, 6),
    (196, 160, 0),
    (52, 101, 164),
    (160, 100, 170),
    (6, 152, 154),
    (211, 215, 207),
]
THEMES = {
    "dark": TerminalTheme((24, 24, 28), (220, 220, 220), _TANGO),
    "light": TerminalTheme((255, 255, 255), (30, 30, 30), _TANGO),
}
_CELL_WIDTH = 9
_CELL_HEIGHT = 19
_MARGIN = 8
_MAX_SHEET_WIDTH = 3000
_BLOCKS = {"▀": "block upper", "▄": "block lower", "█": "block full"}
_PAGE = f"""<meta charset="utf-8"><style>
body {{ margin: 0; display: flex; flex-wrap: wrap; }}
pre {{ margin: 0; padding: {_MARGIN}px; outline: 1px solid gray; outline-offset: -1px;
  font: 15px/{_CELL_HEIGHT}px "DejaVu Sans Mono", "Noto Sans Mono CJK JP", monospace; }}
span {{ display: inline-block; height: {_CELL_HEIGHT}px; vertical-align: top; }}
.wide {{ letter-spacing: {2 * _CELL_WIDTH - 15}px; }}
.block {{ font-size: 0; }}
.upper {{ background-image: linear-gradient(currentcolor 50%, transparent 50%); }}
.lower {{ background-image: linear-gradient(transparent 50%, currentcolor 50%); }}
.full {{ background-image: linear-gradient(currentcolor, currentcolor); }}
</style>"""


def as_html(app: App[None], theme: TerminalTheme) -> str:
    """Return what an app shows, with each character in the cells that a terminal gives it."""
    lines = [_line_html(strip, theme) for strip in app.screen._compositor.render_strips()]
    colours = f"color: {theme.foreground_color.hex}; background: {theme.background_color.hex}"
    return f'<pre style="{colours}">' + "\n".join(lines) + "</pre>"


def _line_html(segments: Iterable[Segment], theme: TerminalTheme) -> str:
    spans = []
    for segment in segments:
        css = _css(segment.style or Style(), theme)
        for kind, characters in groupby(segment.text, _kind_of):
            text = "".join(characters)
            style = f"width: {cell_len(text) * _CELL_WIDTH}px; {css}"
            spans.append(f'<span class="{kind}" style="{style}">{html.escape(text)}</span>')
    return "".join(spans)


def _kind_of(character: str) -> str:
    """Return a character's CSS class. Blocks are painted: a font's leave gaps in a QR code."""
    return "wide" if cell_len(character) == 2 else _BLOCKS.get(character, "")


def _css(style: Style, theme: TerminalTheme) -> str:
    ink = style.color.get_truecolor(theme) if style.color else theme.foreground_color
    paper = theme.background_color
    if style.bgcolor:
        paper = style.bgcolor.get_truecolor(theme, foreground=False)
    if style.reverse:
        ink, paper = paper, ink
    css = f"color: {ink.hex}{'a0' if style.dim else ''}; background-color: {paper.hex};"
    if style.bold:
        css += "font-weight: bold;"
    if style.underline:
        css += "text-decoration: underline;"
    return css


async def write_screens(path: Path, screens: Sequence[str], size: Size) -> None:
    """Draw what `as_html` gave side by side, in as many rows as it needs."""
    width = size[0] * _CELL_WIDTH + 2 * _MARGIN
    height = size[1] * _CELL_HEIGHT + 2 * _MARGIN
    across = max(1, min(len(screens), _MAX_SHEET_WIDTH // width))
    down = (len(screens) + across - 1) // across
    async with _photographed(
        path, viewport={"width": across * width, "height": down * height}
    ) as page:
        await page.set_content(_PAGE + "".join(screens))


async def write_phone(path: Path, link: str, language: Language) -> None:
    """Draw a web page as a phone shows it."""
    async with _photographed(path, viewport=_PHONE, is_mobile=True, locale=language) as page:
        await page.goto(link)


@asynccontextmanager
async def _photographed(path: Path, **device: Any) -> AsyncIterator[Page]:
    """Give a page of Chromium to fill, and then save it, in few colours so that it is small."""
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--disable-lcd-text", "--no-proxy-server"],
        )
        page = await chromium.new_page(**device)
        yield page
        png = await page.screenshot()
        await chromium.close()
    command = ["pngquant", "--nofs", "--strip", str(_COLOURS), "-"]
    path.write_bytes(subprocess.run(command, input=png, check=True, stdout=subprocess.PIPE).stdout)
    print(path)
