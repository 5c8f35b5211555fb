"""The changes to what only one game stores."""

from data.campaigns.migrations.games.format_1_aoe import AoeSheets

FORMAT_1_SHEETS = {"aoe": AoeSheets}
"""What converts the sheets of format 1, for each game whose sheet has changed since."""
