"""What the commands of the command line share."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from aoe_tui.core.messages import Refusal
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.environment import language_of
from aoe_tui.i18n.translator import Translator

if TYPE_CHECKING:
    from data.campaigns.campaign import Campaign
    from data.campaigns.home import Home


class _GameChoice(click.Choice[str]):
    """The name of an installed game. They are searched for only when the option is used."""

    def __init__(self) -> None:
        self.case_sensitive = False

    @property
    def choices(self) -> Sequence[str]:  # type: ignore[override]
        return tuple(GAMES)


LANGUAGE = language_of(os.environ)
if LANGUAGE == "ja":
    from aoe_tui.cli.japanese import speak_japanese

    speak_japanese()

GAME_CHOICE = _GameChoice()

translator = Translator(None, LANGUAGE)
"""The translator for messages that need no game's own terms."""


def metavar(name: str) -> str:
    """Return what `--help` writes in the place of a value, such as `NAME`."""
    return translator.text(f"metavar.{name}")


name_argument = click.argument("name", metavar=metavar("name"))

member_option = click.option(
    "--as", "member", metavar=metavar("member"), help=translator.text("cli.as")
)

output_option = click.option(
    "-o",
    "output",
    metavar=metavar("file"),
    type=click.Path(dir_okay=False, path_type=Path),
    help=translator.text("cli.output"),
)


def home() -> Home:
    """Return the folder that holds the GM's campaigns."""
    from data.campaigns.home import Home

    return Home()


def as_refusal(error: Exception) -> Refusal:
    """Return any error as a refusal that the GM can be told."""
    from data import crash_reports

    return crash_reports.as_refusal(error)


def print_notices(campaign: Campaign) -> None:
    """Tell the GM of an upgrade, of damage or of a failed backup."""
    for notice in campaign.take_notices():
        click.echo(translator(notice), err=True)
