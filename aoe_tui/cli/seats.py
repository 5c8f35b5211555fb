"""The `invite` and `serve` commands, which give each player a seat on their own phone."""

import os
import shlex
import sys
from functools import partial
from pathlib import Path

import click

from aoe_tui.cli.shared import LANGUAGE, home, metavar, name_argument, print_notices, translator
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.matching import unknown_name
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character
from aoe_tui.core.text import printable
from aoe_tui.players.members import member_called
from aoe_tui.session.table import Table
from data.campaigns.invitations import Invitations
from data.hosting.address import (
    LOOPBACK,
    MAX_PORT,
    Address,
    next_address,
    remember_address,
    settled_address,
)
from data.hosting.process import claiming, running_server

_NICENESS = 5
"""The server draws every seat just as the GM's screen is drawn. On few cores, the GM goes first."""


@click.command(help=translator.text("hosting.cli.invite"))
@name_argument
@click.argument("member", metavar=metavar("pc"))
@click.option("--new", is_flag=True, help=translator.text("hosting.cli.new"))
def invite(name: str, member: str, new: bool) -> None:
    """Print a player's link. All else goes to standard error, so that a script can take it."""
    campaign = home().read(name)
    table = Table(campaign)
    who = _party_member(table, member)
    server = running_server(campaign.folder)
    address = server.address if server else _expected_address(campaign.folder)
    invitations = Invitations(campaign.folder)
    token = invitations.invite(who.id, campaign, new=new)
    click.echo(address.link(token))

    hints = []
    if not server:
        arguments = _serve_arguments(campaign.name, address)
        hints.append(translator.text("hosting.not-running", arguments=arguments))
    if not (address.lan or address.url):
        hints.append(translator.text("hosting.cli.only-here"))
    if invitations.is_paused(who.id):
        hints.append(translator.text("hosting.cli.paused", name=who.name))
    if who.hidden:
        hints.append(translator.text("hosting.cli.hidden", name=who.name))
    if who.rolls == "app":
        line = table.format_command(Command("set", {"who": (who.name,), "rolls": "seat"}))
        hints.append(translator.text("hosting.cli.rolls", name=who.name, line=line))
    for hint in hints:
        click.echo(hint, err=True)


@click.command(help=translator.text("hosting.cli.serve"))
@name_argument
@click.option("--port", metavar=metavar("port"), type=int, help=translator.text("hosting.cli.port"))
@click.option("--lan", is_flag=True, help=translator.text("hosting.cli.lan"))
@click.option("--url", metavar=metavar("url"), help=translator.text("hosting.cli.url"))
@click.option("--detached", is_flag=True, hidden=True)
def serve(name: str, port: int | None, lan: bool, url: str | None, detached: bool) -> None:
    """Serve a campaign's seats until told to stop. The GM's app runs this with `--detached`."""
    import asyncio

    from aoe_tui.web.hosting import IDLE_HOURS, host  # `invite` needs none of aiohttp.

    if port is not None and not 0 <= port <= MAX_PORT:
        raise click.UsageError(translator.text("hosting.bad-port", most=str(MAX_PORT)))
    with home().open_shared(name) as campaign:
        print_notices(campaign)
        address = next_address(campaign.folder, port=port, on_lan=lan, url=url)
        on_ready = partial(_begin_serving, address, detached=detached)
        with claiming(campaign.folder, detached=detached) as claim:
            ending = asyncio.run(host(campaign, claim, address, LANGUAGE, on_ready))
    if ending == "idle":
        click.echo(translator.text("hosting.cli.idle", hours=IDLE_HOURS))
    else:
        click.echo(translator.text("hosting.stopped"))


def _party_member(table: Table, name: str) -> Character:
    """Find a member by a whole name or alias. A prefix could hand a player the wrong seat."""
    party = {who.id: who for who in table.state.roster if who.side == "party"}
    number = member_called(party, name)
    if number is None:
        raise unknown_name(printable(name), [who.name for who in party.values()], "member")
    return party[number]


def _expected_address(folder: Path) -> Address:
    """Return the address that the next server will have, if it is started as the last one was."""
    last = settled_address(folder)
    if not last.lan or last.url:
        return last
    try:  # This computer may have joined another network since.
        address = next_address(folder, port=None, on_lan=True, url=None)
    except Refusal:
        return Address(last.port)
    remember_address(folder, address)
    return address


def _serve_arguments(name: str, address: Address) -> str:
    """Return the arguments with which `serve` answers at an address, quoted for a shell."""
    options = ["--lan"] if address.lan and not address.url else []
    return shlex.join([*options, "--", name] if name.startswith("-") else [name, *options])


def _begin_serving(address: Address, *, detached: bool) -> None:
    os.nice(_NICENESS)
    if detached:
        _close_output()
    else:
        _announce(address)


def _announce(address: Address) -> None:
    places = [f"http://{ip}:{address.port}" for ip in address.hosts]
    click.echo(translator.text("hosting.cli.listening", places=places))
    if address.url:
        target = f"http://{LOOPBACK}:{address.port}"
        click.echo(translator.text("hosting.cli.proxy", url=address.url, target=target))
    if address.lan:
        click.echo(translator.text("hosting.plain-http"))
    elif not address.url:
        click.echo(translator.text("hosting.cli.only-here"))


def _close_output() -> None:
    """Let go of the pipe to the GM's app, which takes that to mean that the server is ready."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(nowhere, stream.fileno())
    os.close(nowhere)
