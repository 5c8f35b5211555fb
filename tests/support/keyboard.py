"""A GM at the keyboard of the app, which runs without a terminal."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

import pytest
from textual.events import Key, Paste

from aoe_tui.forms.fields import YES
from aoe_tui.games.registry import GAMES
from data.campaigns.demo import create_demo
from screens.app import GameMasterApp
from tools.keyboard import Keyboard


class GM(Keyboard):
    """Someone at the keyboard who knows the prompt and the forms."""

    # What they do.

    async def type(self, text):
        """Press the key of each character. A newline is Enter."""
        await self.press(*text)

    async def do(self, *lines):
        """Paste commands at the prompt, which is quicker than typing. Fail if one is refused."""
        for line in lines:
            await self.send(Key(":", ":"), Paste(line), Key("enter", None))
            assert not self.app.screen.prompt.mode, self.sees

    async def fill(self, **values):
        """Tab to each named field of the open form in turn, and type its value. Enter is left out.

        A keyword is an argument's key: `max_hp` stands for `max-hp`, and `for_` for `for`. True or
        False sets a tick box. A dict fills an argument that has several fields, as in
        `rd={"AI": 9}` or `skill={"Nova": True}`.
        """
        for keyword, value in values.items():
            key = keyword.rstrip("_").replace("_", "-")
            parts = value if isinstance(value, dict) else {"": value}
            for part, part_value in parts.items():
                await self.go_to(key, part)
                await self._set_active_field(part_value)

    async def go_to(self, key, part=""):
        """Press Tab until the open form's cursor is on this argument, or on this part of it."""
        form = self._form
        if (key, part) not in [field.id for field in form.model.fields] and not form.model.expanded:
            await self.press("ctrl+o")
        ids = [field.id for field in form.model.fields]
        assert (key, part) in ids, f"The form has only {ids}:\n{self.sees}"
        distance = (ids.index((key, part)) - ids.index(form.field.id)) % len(ids)
        await self.press(*["tab"] * distance)
        assert form.field.id == (key, part), self.sees

    async def answer(self, *keys):
        """Take the time to read the offer on the screen, and then press keys."""
        self.app.type_ahead.blind_until = 0
        await self.press(*keys)

    async def wait(self):
        """Wait for what is being worked out in the background, such as odds."""
        await asyncio.gather(*(worker.wait() for worker in self._workers), return_exceptions=True)
        await self.settle()

    async def settle(self):
        """Wait for the screen, and up to a second for anything that works in the background."""
        await self._until_drawn()
        if self._workers:
            await self.pilot.pause()
            await self._until_drawn()

    async def _until_drawn(self):
        """Draw each frame as soon as it is due, until one leaves nothing more to do.

        `Pilot.pause` sleeps until the process seems idle, which takes longer than most keys do.
        """
        ready_tasks = asyncio.get_running_loop()._ready  # There is no public way to ask.
        while True:
            while ready_tasks:
                await asyncio.sleep(0)
            self.app.screen._on_timer_update()
            if not ready_tasks:
                return

    @property
    def _workers(self):
        return [worker for worker in self.app.workers if worker.name != "input"]

    async def _set_active_field(self, value):
        form = self._form
        if isinstance(value, bool):
            assert form.field.is_tick_box, self.sees
            if (form.field.text == YES) != value:
                await self.press("space")
            assert (form.field.text == YES) == value, self.sees
        else:
            await self.type(str(value))
            assert form.field.text == str(value), self.sees

    # What they see.

    @property
    def reads(self):
        """The screen as running text, wherever its lines break."""
        return " ".join(self.sees.split())

    @property
    def table(self):
        """The open campaign's table."""
        return self.app.screen.table

    @property
    def line(self):
        """The command that the open form has built."""
        return self.table.format_command(self._form.model.command)

    def show(self, what):
        """Return the result of `show`, without touching the screen."""
        return self.table.run(f"show {what}").result

    def row(self, name):
        """Return the first line that starts with a name, after the cursor's column."""
        return next(line for line in self.sees.splitlines() if line[2:].startswith(name))

    @property
    def _form(self):
        form = self.app.screen.form
        assert form.model, f"No form is open:\n{self.sees}"
        return form


@pytest.fixture
def open_app(home):
    """Give a context manager that opens the app on the picker, a campaign or a game's demo."""

    @asynccontextmanager
    async def open_app(name=None, *, demo=None, size=(80, 24), language="en"):
        if demo:
            name = create_demo(home, GAMES[demo])
        async with AsyncExitStack() as stack:
            campaign = stack.enter_context(home.open(name)) if name else None
            app = GameMasterApp(home, campaign, language)
            pilot = await stack.enter_async_context(app.run_test(size=size))
            gm = GM(app, pilot)
            await gm.press()
            yield gm

    return open_app
