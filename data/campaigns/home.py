"""The folder of campaigns."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.value_types import MAX_NAME_LENGTH
from aoe_tui.core.matching import unknown_name
from aoe_tui.core.messages import Message, Refusal, message
from aoe_tui.core.text import fold, printable
from aoe_tui.session.history import MemoryStore
from aoe_tui.session.table import Table, new_head
from data.campaigns import backups
from data.campaigns.backup_file import is_backup, open_backup, packed
from data.campaigns.campaign import Campaign
from data.campaigns.opening import open_as_gm, open_shared
from data.campaigns.overwriting import is_campaigns_own, require_older_backup
from data.campaigns.reading import read_campaign
from data.campaigns.saved import NeedsRepair, SavedCampaign
from data.campaigns.storage import refusing, sync_folder, write_whole


class Home:
    """All of a user's campaigns: `AOE_TUI_HOME`, or else the platform's data folder."""

    def __init__(self, path: Path | None = None) -> None:
        default = os.environ.get("AOE_TUI_HOME") or user_data_path("aoe-tui")
        self.path = path or Path(default).expanduser()

    def names(self) -> list[str]:
        """Return the campaigns' names, the last played first."""
        with refusing("file.unreadable", self.path):
            folders = [path for path in self.path.glob("[!.]*") if path.is_dir()]
            folders.sort(key=lambda folder: folder.stat().st_mtime_ns, reverse=True)
        return [folder.name for folder in folders]

    def find(self, name: str) -> str | None:
        """Return a campaign's name as its folder has it. Case and width do not matter."""
        matches = [known for known in self.names() if fold(known) == fold(name.strip())]
        if name in matches:
            return name
        return matches[0] if matches else None

    def folder(self, name: str) -> Path:
        """Return a campaign's folder, or refuse with the nearest names."""
        if found := self.find(name):
            return self.path / found
        raise unknown_name(printable(name), self.names(), "campaign")

    def create(self, name: str, game: Game, commands: Iterable[Command] = ()) -> str:
        """Make a campaign with these commands played in it, and return its name."""
        name = self._require_free(name)
        scratch = MemoryStore(new_head(game))
        table = Table(scratch)
        for command in commands:
            table.do(command)
        with self._staging() as staged:
            Campaign(staged, None).start(scratch.head, scratch.entries)
            return self._publish(staged, name)

    def read(self, name: str) -> SavedCampaign:
        """Read a campaign as it stands now, whoever may be writing to it."""
        folder = self.folder(name)
        with backups.offered_on_damage(folder):
            return read_campaign(folder)

    def describe(self, name: str) -> Message:
        """Describe a campaign in a few words, or say why it cannot be opened."""
        try:
            head = read_campaign(self.folder(name)).head
        except Refusal as refusal:
            return refusal.message
        return message(
            "campaign.summary", game=head.game, session=head.state["session"], count=head.count
        )

    @contextmanager
    def open(self, name: str, *, take: bool = False) -> Iterator[Campaign]:
        """Open a campaign for one GM's app at a time. `take` shuts out the one before."""
        folder = self.folder(name)
        with open_as_gm(folder, take=take) as campaign:
            with suppress(OSError):
                folder.touch()
            yield campaign

    @contextmanager
    def open_shared(self, name: str) -> Iterator[Campaign]:
        """Open a campaign to write to, taking turns with the GM's app and any other writer."""
        yield open_shared(self.folder(name))

    def write_out(self, path: Path, contents: bytes) -> None:
        """Write an export, but never over a backup or one of any campaign's own files."""
        target = path.resolve()
        if is_campaigns_own(target):
            raise Refusal("file.own", path=str(path))
        if target.is_file() and is_backup(target):
            raise Refusal("file.is-backup", path=str(path))
        with refusing("file.unwritable", path):
            path.write_bytes(contents)

    def back_up(self, name: str, path: Path) -> None:
        """Write a sound campaign to one file. That replaces nothing but an older backup of it."""
        campaign = self.read(name)
        campaign.verify()
        if path.exists():
            require_older_backup(path, campaign)
        write_whole(path, packed(campaign.folder))

    def restore(self, path: Path, name: str | None) -> str:
        """Make a new campaign of a backup, once all of it has been read and found sound."""
        with self._staging() as staged:
            with open_backup(path) as backup:
                backup.unpack(staged)
            try:
                read_campaign(staged).verify()
            except Refusal as refusal:
                reason = refusal.damage if isinstance(refusal, NeedsRepair) else refusal
                raise Refusal("backup.unsound", path=str(path), reason=reason.message) from None
            name = name or backup.name
            if self.find(name):
                raise Refusal("backup.exists", name=name)
            return self._publish(staged, self._require_free(name))

    def _require_free(self, name: str) -> str:
        """Return a name without its outer spaces, if a new campaign can have it."""
        name = name.strip()
        is_plain = printable(name) == name and not re.search(r"^\.|[/\\]", name)
        if not (is_plain and 1 <= len(name) <= MAX_NAME_LENGTH):
            raise Refusal("campaign.bad-name", most=MAX_NAME_LENGTH)
        if taken := self.find(name):
            raise Refusal("campaign.exists", name=taken)
        return name

    @contextmanager
    def _staging(self) -> Iterator[Path]:
        """Yield a hidden folder to build in, so that a campaign appears whole or not at all."""
        with refusing("file.unwritable", self.path):
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            staged = Path(tempfile.mkdtemp(prefix=".", dir=self.path))
            try:
                yield staged
            finally:
                shutil.rmtree(staged, ignore_errors=True)

    def _publish(self, staged: Path, name: str) -> str:
        staged.rename(self.path / name)
        sync_folder(self.path)
        return name
