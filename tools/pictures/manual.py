"""The pictures of the guide and the READMEs."""

import asyncio
import tempfile
from functools import partial
from pathlib import Path

from aoe_tui.core.catalogues import LANGUAGES, Language
from aoe_tui.games.registry import DEFAULT_GAME
from screens.terminal import TerminalApp
from tools.guide.reader import SIZE, Reader
from tools.guide.stand_ins import real_link
from tools.guide.steps import ROOT, Picture
from tools.pictures.demo import SEED, tour
from tools.pictures.drawing import THEMES, as_html, write_phone, write_screens

_THEME = THEMES["dark"]
_README_PICTURES = {"en": "combat.png", "ja": "combat.ja.png"}


def retake() -> None:
    """Play the guide and the demo in each language, and replace their pictures."""
    for language in LANGUAGES:
        with tempfile.TemporaryDirectory() as folder:
            Reader(language, Path(folder), partial(_take, language)).play()
        screens = asyncio.run(tour(DEFAULT_GAME, language, SIZE, _THEME, SEED))
        path = ROOT / "docs" / _README_PICTURES[language]
        asyncio.run(write_screens(path, [screens["combat"]], SIZE))


async def _take(language: Language, app: TerminalApp, picture: Picture) -> None:
    """Take a picture of a seat, or of the app once its odds are worked out."""
    if picture.is_of_phone:
        await write_phone(picture.path, real_link(), language)
        return
    workers = [worker for worker in app.workers if worker.name != "input"]
    await asyncio.gather(*(worker.wait() for worker in workers), return_exceptions=True)
    await write_screens(picture.path, [as_html(app, _THEME)], SIZE)
