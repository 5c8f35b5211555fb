"""The folder of campaigns."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zipfile import is_zipfile

from platformdirs import user_data_path

from aoe_tui.core.game import Game
from aoe_tui.core.grammar.kinds import LONGEST_NAME
from aoe_tui.core.grammar.words import Command
from aoe_tui.core.names import fold, printable, unknown
from aoe_tui.core.phrase import Phrase, Refusal, say
from aoe_tui.history import Scratch
from aoe_tui.table import Table, fresh
from data import backups
from data.campaign import Campaign
from data.lock import Lock
from data.storage import refusing, sync_folder, write_whole


class Home:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or Path(os.environ.get("AOE_TUI_HOME") or user_data_path("aoe-tui")).expanduser()

    def names(self) -> list[str]:
        """The last played comes first."""
        with refusing("file.unreadable", self.path):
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
        name, scratch = self._free(name), Scratch(fresh(game))
        table = Table(scratch)
        for command in commands:
            table.do(command)
        with self._drafting() as draft:
            Campaign(draft, fresh(game)).commit(scratch.head, scratch.entries)
            return self._publish(draft, name)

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

    @contextmanager
    def open(self, name: str, *, take: bool = False) -> Iterator[Campaign]:
        """For writing, by one process at a time. `take` shuts out the one that has it."""
        folder = self.folder(name)
        with refusing("file.unwritable", folder):
            lock = Lock(folder, take=take)
        try:
            campaign = Campaign(folder, lock=lock)
            with suppress(OSError):
                folder.touch()
            if backups.is_due(folder, campaign.head.count):
                campaign.back_up()
            yield campaign
        finally:
            lock.release()

    def write_out(self, path: Path, contents: bytes) -> None:
        """Write an export, but never over one of a campaign's own files."""
        target = path.resolve()
        if target.is_relative_to(self.path.resolve()) and (
            backups.PARTS.fullmatch(target.name) or target.parent.name == "backups"
        ):
            raise Refusal("file.own", path=str(path))
        with refusing("file.unwritable", path):
            path.write_bytes(contents)

    def back_up(self, name: str, path: Path) -> None:
        """Only a sound campaign is backed up, and only an older backup is ever replaced."""
        campaign = self.read(name)
        campaign.verify()
        if path.exists() and not (is_zipfile(path) and backups.is_backup(path)):
            raise Refusal("backup.in-the-way", path=str(path))
        write_whole(path, backups.packed(campaign.folder))

    def restore(self, path: Path, name: str | None) -> str:
        """As a new campaign, once all of it has been read and found sound."""
        with self._drafting() as draft:
            own_name = backups.unpack(path, draft)
            try:
                Campaign(draft).verify()
            except Refusal as refusal:
                raise Refusal("backup.unsound", path=str(path), reason=refusal.phrase) from None
            if self.find(name or own_name):
                raise Refusal("backup.exists", name=name or own_name)
            return self._publish(draft, self._free(name or own_name))

    def _free(self, name: str) -> str:
        name = name.strip()
        if not re.fullmatch(rf"[^./\\][^/\\]{{0,{LONGEST_NAME - 1}}}", name) or printable(name) != name:
            raise Refusal("campaign.bad-name", most=LONGEST_NAME)
        if taken := self.find(name):
            raise Refusal("campaign.exists", name=taken)
        return name

    @contextmanager
    def _drafting(self) -> Iterator[Path]:
        """A hidden folder, so that a campaign appears whole or not at all."""
        with refusing("file.unwritable", self.path):
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            draft = Path(tempfile.mkdtemp(prefix=".", dir=self.path))
            try:
                yield draft
            finally:
                shutil.rmtree(draft, ignore_errors=True)

    def _publish(self, draft: Path, name: str) -> str:
        draft.rename(self.path / name)
        sync_folder(self.path)
        return name
