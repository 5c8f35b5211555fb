"""Rewriting a campaign of an older format in the current one."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from aoe_tui.core.messages import message
from data.campaigns import backups
from data.campaigns.backup_file import CAMPAIGN_FILE
from data.campaigns.campaign import Campaign
from data.campaigns.journal import CURRENT
from data.campaigns.lock import Lock
from data.campaigns.old_campaign import OldCampaign
from data.campaigns.reading import sealed_files
from data.campaigns.saved import CurrentFile, Sealed
from data.campaigns.storage import FORMAT


def upgrade(current: CurrentFile, lock: Lock, lost: Collection[Sealed] = ()) -> Campaign:
    """Back the campaign up as it is, and then convert it. The files in `lost` become gaps.

    The new sealed files take new names, and one rename of `campaign.json` switches over to them.
    So a kill at any moment leaves the old version or the new one.
    """
    folder = current.path.parent
    old = OldCampaign(folder, current, lost)
    backup = backups.keep(folder, f"before-format-{FORMAT}.zip", without=lost)
    campaign = Campaign(folder, None, lock)
    campaign.start(old.head, map(old.entry, range(1, old.head.count + 1)))
    _remove_others(folder, {file.name for file in (*sealed_files(CurrentFile(folder)), *lost)})
    campaign.notices.append(
        message("file.upgraded", name=campaign.name, format=FORMAT, path=str(backup))
    )
    return campaign


def _remove_others(folder: Path, kept: set[str]) -> None:
    """Remove the old sealed files, and any that an interrupted upgrade left."""
    for path in folder.iterdir():
        if CAMPAIGN_FILE.fullmatch(path.name) and path.name not in (CURRENT, *kept):
            with suppress(OSError):
                path.unlink()
