"""The folder of campaigns."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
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
from data.campaigns.backup_file import CAMPAIGN_FILE, is_backup, open_backup, packed
from data.campaigns.campaign import Campaign
from data.campaigns.journal import CURRENT
from data.campaigns.lock import Lock
from data.campaigns.reading import damaged_files, read_campaign
from data.campaigns.saved import CurrentFile, NeedsRepair, SavedCampaign
from data.campaigns.storage import FORMAT, Damaged, refusing, sync_folder, write_whole


class Home:
    def __init__(self, path: Path | None = None) -> None:
        self.path = (
            path or Path(os.environ.get("AOE_TUI_HOME") or user_data_path("aoe-tui")).expanduser()
        )

    def names(self) -> list[str]:
        """The last played comes first."""
        with refusing("file.unreadable", self.path):
            folders = [each for each in self.path.glob("[!.]*") if each.is_dir()]
            return [
                each.name for each in sorted(folders, key=lambda each: -each.stat().st_mtime_ns)
            ]

    def find(self, name: str) -> str | None:
        """A campaign's name as its folder has it."""
        matches = [each for each in self.names() if fold(each) == fold(name.strip())]
        return name if name in matches else next(iter(matches), None)

    def folder(self, name: str) -> Path:
        if found := self.find(name):
            return self.path / found
        raise unknown_name(printable(name), self.names(), "campaign")

    def create(self, name: str, game: Game, commands: Iterable[Command] = ()) -> str:
        name, scratch = self._free(name), MemoryStore(new_head(game))
        table = Table(scratch)
        for command in commands:
            table.do(command)
        with self._drafting() as draft:
            Campaign(draft, None).start(scratch.head, scratch.entries)
            return self._publish(draft, name)

    def read(self, name: str) -> SavedCampaign:
        """As it stands now, whoever may be writing to it."""
        folder = self.folder(name)
        with offering_a_backup(folder):
            return read_campaign(folder)

    def describe(self, name: str) -> Message:
        """A campaign in a few words, or why it cannot be opened."""
        try:
            head = read_campaign(self.folder(name)).head
        except Refusal as refusal:
            return refusal.message
        return message(
            "campaign.summary", game=head.game, session=head.state["session"], count=head.count
        )

    @contextmanager
    def open(self, name: str, *, take: bool = False) -> Iterator[Campaign]:
        """For writing, by one process at a time. `take` shuts out the one that has it."""
        folder = self.folder(name)
        with refusing("file.unwritable", folder):
            lock = Lock(folder, take=take)
        try:
            with offering_a_backup(folder):
                campaign = _open_for_play(folder, lock)
            with suppress(OSError):
                folder.touch()
            yield campaign
        finally:
            lock.release()

    def write_out(self, path: Path, contents: bytes) -> None:
        """Write an export, but never over a backup or one of any campaign's own files."""
        target = path.resolve()
        if _is_campaigns_own(target):
            raise Refusal("file.own", path=str(path))
        if target.is_file() and is_backup(target):
            raise Refusal("file.is-backup", path=str(path))
        with refusing("file.unwritable", path):
            path.write_bytes(contents)

    def back_up(self, name: str, path: Path) -> None:
        """Write a sound campaign to one file. That replaces nothing but an older backup of it."""
        campaign = self.read(name)
        campaign.verify()
        if CAMPAIGN_FILE.fullmatch(path.name) and _is_campaigns_own(path.resolve()):
            raise Refusal("file.own", path=str(path))
        if path.exists():
            _require_older_backup(path, campaign)
        write_whole(path, packed(campaign.folder))

    def restore(self, path: Path, name: str | None) -> str:
        """Make a new campaign of a backup, once all of it has been read and found sound."""
        with self._drafting() as draft:
            with open_backup(path) as backup:
                backup.unpack(draft)
            try:
                read_campaign(draft).verify()
            except Refusal as refusal:
                reason = refusal.damage if isinstance(refusal, NeedsRepair) else refusal
                raise Refusal("backup.unsound", path=str(path), reason=reason.message) from None
            name = name or backup.name
            if self.find(name):
                raise Refusal("backup.exists", name=name)
            return self._publish(draft, self._free(name))

    def _free(self, name: str) -> str:
        name = name.strip()
        if (
            not re.fullmatch(rf"[^./\\][^/\\]{{0,{MAX_NAME_LENGTH - 1}}}", name)
            or printable(name) != name
        ):
            raise Refusal("campaign.bad-name", most=MAX_NAME_LENGTH)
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


@contextmanager
def offering_a_backup(folder: Path) -> Iterator[None]:
    """If `campaign.json` is damaged, say how to restore the newest sound backup."""
    try:
        yield
    except Damaged as damage:
        raise backups.offering_a_backup(damage, folder) from None


def _open_for_play(folder: Path, lock: Lock) -> Campaign:
    """Upgrade the campaign if it is old, check its sealed files, and back it up if that is due."""
    current = CurrentFile(folder)
    if current.format < FORMAT:
        from data.campaigns.upgrade import upgrade  # Most starts need no migration.

        campaign = upgrade(current, lock)
        _back_up(campaign)
    else:
        campaign = Campaign(folder, current, lock)
        if damaged := damaged_files(current):
            campaign.notices += [
                _no_backup(NeedsRepair(damage, folder)) for damage in damaged.values()
            ]
        elif backups.is_due(campaign):
            _back_up(campaign)
    campaign.on_new_session = partial(_back_up, campaign)
    return campaign


def _back_up(campaign: Campaign) -> None:
    """Make an automatic backup. Play goes on if that fails, and the GM is told why."""
    try:
        backups.keep_automatic(campaign)
    except Refusal as refusal:
        campaign.notices.append(_no_backup(refusal))


def _no_backup(reason: Refusal) -> Message:
    return message("backup.not-made", reason=reason.message)


def _is_campaigns_own(path: Path) -> bool:
    folder = path.parent
    if folder.name == backups.FOLDER:
        return (folder.parent / CURRENT).exists()
    return (folder / CURRENT).exists() and bool(CAMPAIGN_FILE.fullmatch(path.name))


def _require_older_backup(path: Path, campaign: SavedCampaign) -> None:
    """Refuse unless the file is a backup that holds nothing which this campaign lacks."""
    if not is_backup(path):
        raise Refusal("backup.in-the-way", path=str(path))
    with open_backup(path) as backup:
        try:
            with backup.campaign() as old:
                is_older = backup.name == campaign.name and _grew_from(campaign, old)
        except Refusal:
            is_older = False
    if not is_older:
        raise Refusal("backup.not-older", path=str(path), of=backup.name)


def _grew_from(campaign: SavedCampaign, old: SavedCampaign) -> bool:
    """Whether the campaign's log starts with the whole of the old one's."""
    if old.head.game != campaign.head.game or old.head.count > campaign.head.count:
        return False
    for number in range(old.head.count, 0, -1):
        was, now = old.entry(number), campaign.entry(number)
        if (was.time, was.line, was.dice) != (now.time, now.line, now.dice):
            return False
    return True
