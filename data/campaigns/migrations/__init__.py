"""The chain of steps that bring a campaign of an older format up to the current one.

A step works on plain JSON and on frozen facts about its old format, never on today's classes.
"""

from data.campaigns.migrations import format_1, format_1_to_2
from data.campaigns.migrations.raw import RawCampaign
from data.campaigns.storage import FORMAT

READERS = {1: format_1}
"""For each older format, the module that knows its files."""

_STEPS = {1: format_1_to_2.migrate}
"""For each older format, what turns it into the next."""


def migrated(campaign: RawCampaign, version: int) -> RawCampaign:
    """Return a campaign of this format version in the current one."""
    for step in range(version, FORMAT):
        campaign = _STEPS[step](campaign)
    return campaign
