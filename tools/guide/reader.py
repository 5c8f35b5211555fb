"""A reader who does all that the guide says, and fails where the app does not answer as quoted."""

import asyncio
import os
import subprocess
import sys
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import chdir
from pathlib import Path
from time import monotonic
from unittest.mock import patch
from urllib.request import ProxyHandler, build_opener

from click.testing import CliRunner
from textual import events

from aoe_tui import cli
from aoe_tui.core.catalogues import Language
from screens.gm.table_screen import TableScreen
from screens.terminal import TerminalApp
from tools.guide.stand_ins import real_link, stand_ins
from tools.guide.steps import ROOT, Keys, Line, Picture, Shell, Step, guide_steps
from tools.keyboard import Keyboard

SIZE = (80, 24)
SEED = 1

Camera = Callable[[TerminalApp, Picture], Awaitable[None]]
"""Takes one of the guide's pictures."""

_SCREEN_COMMANDS = ("play", "demo", "watch")
_PATIENCE_SECONDS = 60
_MAX_REPEATS = 60


class Reader:
    """Plays the guide in one language, with all its files in a folder.

    A shell command closes the app that is open, as `q` would.
    """

    def __init__(self, language: Language, folder: Path, camera: Camera, seed: int = SEED) -> None:
        self._language = language
        self._folder = folder
        self._camera = camera
        self._seed = seed
        self._steps: deque[Step] = deque(guide_steps(language))

    def play(self) -> None:
        """Do every step."""
        (self._folder / "docs").symlink_to(ROOT / "docs")
        with chdir(self._folder), stand_ins(self._language, self._seed):
            while self._steps:
                step = self._steps.popleft()
                assert isinstance(step, Shell), f"No app is open for {step}."
                self._run(step)

    def _run(self, step: Shell) -> None:
        home = self._folder / ("server" if step.is_remote else "home")
        with patch.dict(os.environ, AOE_TUI_HOME=str(home), AOE_TUI_LANG=self._language):
            if not step.arguments or step.arguments[0] in _SCREEN_COMMANDS:
                self._open_app(step)
                return
            command = [sys.executable, "-m", "aoe_tui", *step.arguments]
            done = subprocess.run(command, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, f"{step}\n{done.stderr}"
        assert _shows(done.stdout, step), f"{step}\n{done.stdout}"

    def _open_app(self, step: Shell) -> None:
        """Run the command line in this process, and use the app that it opens."""
        opened: list[asyncio.Future[None]] = []
        with asyncio.Runner() as runner:

            def use(app: TerminalApp) -> int:
                # The command line would report a failed step as the program's own crash.
                task = runner.get_loop().create_task(self._use(app, step))
                opened.append(task)
                runner.run(asyncio.wait([task]))
                return 0

            with patch.object(TerminalApp, "run_on_terminal", use):
                result = CliRunner().invoke(cli.main, step.arguments)
        assert opened, f"{step}\n{result.output}"
        opened[0].result()

    async def _use(self, app: TerminalApp, opening: Shell) -> None:
        async with app.run_test(size=SIZE) as pilot:
            keyboard = Keyboard(app, pilot, delay=0)
            await keyboard.press()
            await _wait_for_quotes(keyboard, opening)
            while self._steps and not isinstance(self._steps[0], Shell):
                await self._do(keyboard, self._steps.popleft())

    async def _do(self, keyboard: Keyboard, step: Step) -> None:
        keyboard.app.type_ahead.blind_until = 0  # The reader has read what is on the screen.
        if isinstance(step, Keys):
            await _press(keyboard, step)
        elif isinstance(step, Line):
            await _enter(keyboard, step)
        elif isinstance(step, Picture):
            await self._camera(keyboard.app, step)
            if step.is_of_phone:
                page = _seat_page()
                assert _shows(page, step), f"{step}\n{page}"
                return
        await _wait_for_quotes(keyboard, step)


async def _press(keyboard: Keyboard, step: Keys) -> None:
    for _ in range(_MAX_REPEATS):
        await keyboard.press(*step.keys)
        if not step.repeats or _shows(keyboard.sees, step):
            return


async def _enter(keyboard: Keyboard, step: Line) -> None:
    """Paste a command at the prompt, which stays open only if it is refused."""
    await keyboard.send(events.Key(":", ":"), events.Paste(step.line), events.Key("enter", None))
    screen = keyboard.app.screen
    assert isinstance(screen, TableScreen) and not screen.prompt.mode, f"{step}\n{keyboard.sees}"


async def _wait_for_quotes(keyboard: Keyboard, step: Step) -> None:
    """Wait, since odds and forecasts are worked out in the background."""
    deadline = monotonic() + _PATIENCE_SECONDS
    while step.quotes and not _shows(keyboard.sees, step):
        assert monotonic() < deadline, f"{step}\n{keyboard.sees}"
        await keyboard.pilot.pause(0.02)


def _seat_page() -> str:
    with build_opener(ProxyHandler({})).open(real_link()) as response:
        return str(response.read(), "utf-8")


def _shows(text: str, step: Step) -> bool:
    """Return whether a text has all that a step quotes, wherever its lines break."""
    unbroken = "".join(text.split())
    return all("".join(quote.split()) in unbroken for quote in step.quotes)
