"""What the commands of the command line share."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

import click

from aoe_tui.core.messages import Refusal
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.catalogues import language_of
from aoe_tui.i18n.translator import Translator

if TYPE_CHECKING:
    from data.campaigns.campaign import Campaign
    from data.campaigns.home import Home

LANGUAGE = language_of(os.environ)
translator = Translator(None, LANGUAGE)
GAME = click.Choice(list(GAMES), case_sensitive=False)


def home() -> Home:
    from data.campaigns.home import Home

    return Home()


def told(error: Exception) -> Refusal:
    from data.crash_reports import as_refusal

    return as_refusal(error)


def print_notices(campaign: Campaign) -> None:
    """Tell the GM of an upgrade, of damage or of a failed backup."""
    for notice in campaign.take_notices():
        click.echo(translator(notice), err=True)
