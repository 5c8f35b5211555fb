"""The folder of campaigns."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from aoe_tui.core.game import Game
from aoe_tui.core.grammar.kinds import LONGEST_NAME
from aoe_tui.core.grammar.words import Command
from aoe_tui.core.names import fold, printable, unknown
from aoe_tui.core.phrase import Phrase, Refusal, say
from aoe_tui.history import Scratch
from aoe_tui.table import Table, fresh
from data.campaign import OWN_FILES, Campaign
from data.storage import cause, sync_folder


class Home:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or Path(os.environ.get("AOE_TUI_HOME") or user_data_path("aoe-tui")).expanduser()

    def names(self) -> list[str]:
        """The last played comes first."""
        with _refusing("file.unreadable", self.path):
            folders = [each for each in self.path.glob("[!.]*") if each.is_dir()]
            return [each.name for each in sorted(folders, key=lambda each: -each.stat().st_mtime_ns)]

    def find(self, name: str) -> str | None:
        """A campaign's name as its folder has it."""
        matches = [each for each in self.names() if fold(each) == fold(name.strip())]
        return name if name in matches else next(iter(matches), None)

    def folder(self, name: str) -> Path:
        if found := self.find(name):
            return self.path / found
        raise unknown(printable(name), self.names(), "campaign")

    def create(self, name: str, game: Game, commands: Iterable[Command] = ()) -> str:
        """The campaign appears whole or not at all."""
        name = name.strip()
        if not re.fullmatch(rf"[^./\\][^/\\]{{0,{LONGEST_NAME - 1}}}", name) or printable(name) != name:
            raise Refusal("campaign.bad-name", most=LONGEST_NAME)
        if taken := self.find(name):
            raise Refusal("campaign.exists", name=taken)
        scratch = Scratch(fresh(game))
        table = Table(scratch)
        for command in commands:
            table.do(command)
        with _refusing("file.unwritable", self.path):
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            draft = Path(tempfile.mkdtemp(prefix=".", dir=self.path))
            try:
                Campaign(draft, fresh(game)).commit(scratch.head, scratch.entries)
                draft.rename(self.path / name)
                sync_folder(self.path)
            finally:
                shutil.rmtree(draft, ignore_errors=True)
        return name

    def read(self, name: str) -> Campaign:
        """As it stands now, whoever may be writing to it."""
        return Campaign(self.folder(name))

    def describe(self, name: str) -> Phrase:
        """A campaign in a few words, or why it cannot be opened."""
        try:
            head = self.read(name).head
        except Refusal as refusal:
            return refusal.phrase
        return say("campaign.summary", game=head.game, session=head.state["session"], count=head.count)

    def write_out(self, path: Path, contents: bytes) -> None:
        """Write an export, but never over one of a campaign's own files."""
        target = path.resolve()
        if target.parent.parent == self.path.resolve() and OWN_FILES.fullmatch(target.name):
            raise Refusal("file.own", path=str(path))
        with _refusing("file.unwritable", path):
            path.write_bytes(contents)

    @contextmanager
    def open(self, name: str) -> Iterator[Campaign]:
        """For writing, by one process at a time. The lock dies with its process."""
        folder = self.folder(name)
        lock = FileLock(folder / "lock", blocking=False, mode=0o600, thread_local=False)
        with _refusing("file.unwritable", folder):
            try:
                lock.acquire()
            except Timeout:
                raise Refusal("campaign.in-use", name=folder.name) from None
        try:
            campaign = Campaign(folder)
            with _refusing("file.unwritable", folder):
                folder.touch()
            yield campaign
        finally:
            lock.release()


@contextmanager
def _refusing(key: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(key, path=str(path), cause=cause(error)) from None
