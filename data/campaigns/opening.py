"""Opening a campaign for play."""

from functools import partial
from pathlib import Path

from aoe_tui.core.messages import Message, Refusal, message
from data.campaigns import backups
from data.campaigns.campaign import Campaign
from data.campaigns.lock import Lock
from data.campaigns.reading import damaged_files
from data.campaigns.saved import CurrentFile, NeedsRepair
from data.campaigns.storage import FORMAT


def open_for_play(folder: Path, lock: Lock) -> Campaign:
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
