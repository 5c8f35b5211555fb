"""Deciding which files an export or a backup may replace."""

from pathlib import Path

from aoe_tui.core.messages import Refusal
from data.campaigns import backups
from data.campaigns.backup_file import CAMPAIGN_FILE, is_backup, open_backup
from data.campaigns.journal import CURRENT
from data.campaigns.saved import SEATS_FOLDER, SavedCampaign


def is_campaigns_own(path: Path) -> bool:
    """Whether a path is that of any campaign's own file, or lies among its backups or seats."""
    folder = path.parent
    if folder.name in (backups.FOLDER, SEATS_FOLDER):
        return (folder.parent / CURRENT).exists()
    return (folder / CURRENT).exists() and bool(CAMPAIGN_FILE.fullmatch(path.name))


def require_older_backup(path: Path, campaign: SavedCampaign) -> None:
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
