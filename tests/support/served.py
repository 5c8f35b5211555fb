"""A served campaign on 127.0.0.1, and players whose browsers have scripts off."""

import asyncio
import json
from contextlib import AsyncExitStack, asynccontextmanager
from html.parser import HTMLParser

from aiohttp.test_utils import TestClient, TestServer

from aoe_tui.games.registry import GAMES
from aoe_tui.session.table import Table
from aoe_tui.web.limits import Limits
from aoe_tui.web.server import build_app
from data.campaigns.invitations import Invitations

PATIENCE = 20
PARTY = (
    "rule initiative=individual",
    "add Rin orders=ESP,AI,DI rd=ESP:4,AI:2,DI:2 hp=40 attack=4",
    'skill Rin Blast order=ESP for=attack text="A lance of raw force."',
    "skill Rin Nova order=ESP for=attack up mod=10",
    "skill Rin Blink order=DI for=evade",
    "add Mei orders=JC,DI,SD rd=JC:3,DI:2,SD:2 hp=40 attack=4",
    "skill Mei Pratfall order=JC for=attack",
    "skill Mei Fluke order=JC for=evade",
    "add Imp kind=enemy hp=99 attack=3 hit=25 evade=1 initiative=1",
)
FIGHT = (*PARTY, "fight", "initiative totals=Rin:50,Mei:40")


class Page(HTMLParser):
    """What a browser makes of some HTML: its text, its links, and what each form would post."""

    def __init__(self, html, status=200):
        super().__init__()
        self.html, self.status = html, status
        self.forms, self.links, self.buttons, self._texts = [], [], [], []
        self._is_hidden = False
        self.feed(html)

    @property
    def text(self):
        return " ".join("".join(self._texts).split())

    def form_with(self, name):
        """Return the fields of the first form that has an input of this name."""
        return dict(next(form for form in self.forms if name in form))

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        if "hidden" in attributes or tag == "template":
            self._is_hidden = True
        if tag == "form":
            self.forms.append({})
        elif tag == "a":
            self.links.append(attributes["href"])
        elif tag == "button" and "name" in attributes:
            self.buttons.append((attributes["name"], attributes["value"]))
        elif tag == "input" and (
            attributes["type"] in ("hidden", "text") or "checked" in attributes
        ):
            self.forms[-1][attributes["name"]] = attributes["value"]

    def handle_endtag(self, tag):
        if tag in ("p", "template"):
            self._is_hidden = False

    def handle_data(self, data):
        if not self._is_hidden:
            self._texts.append(data)


class Events:
    """An open stream."""

    def __init__(self, response):
        self.response = response

    async def next(self):
        """Return the name and the data of the next event, or None at the end of the stream."""
        async with asyncio.timeout(PATIENCE):
            block = await self.response.content.readuntil(b"\n\n")
        if not block:
            return None
        name, data = block.decode().split("\n")[:2]
        return name.removeprefix("event: "), json.loads(data.removeprefix("data: "))


class Player:
    """The holder of a link."""

    def __init__(self, client, token):
        self.client = client
        self.token = token
        self.path = f"/s/{token}"

    async def get(self, query="", **options):
        response = await self.client.get(self.path + query, **options)
        return Page(await response.text(), response.status)

    async def post(self, fields, query="", **options):
        response = await self.client.post(self.path + query, data=fields, **options)
        return Page(await response.text(), response.status)

    async def type(self, line, **options):
        """Load the page, and send a line from its text box."""
        return await self.post((await self.get()).form_with("line") | {"line": line}, **options)

    async def listen(self, language="en"):
        """Open a stream, and read it as far as the first parts."""
        await self.get(f"?lang={language}")  # It waits for the odds, which would come as news.
        events = Events(await self.client.get(f"{self.path}?get=events&lang={language}"))
        assert (await events.next())[0] == "nonce"
        assert (await events.next())[0] == "parts"
        return events


class Host:
    """A GM with a campaign, which is served from a copy of its own, as by another process."""

    def __init__(self, home, stack, lines, game):
        self._home, self._stack = home, stack
        self.name = home.create("Night", GAMES[game])
        self.campaign = stack.enter_context(home.open_shared(self.name))
        self.table = Table(self.campaign, seed=1)
        with self.table.transaction():
            for line in lines:
                self.table.run(line)
        self.invitations = Invitations(self.campaign.folder)
        self.presence = []
        self.client = None

    def app(self, language="en", public_url=None, local_peers_only=False, **limits):
        campaign = self._stack.enter_context(self._home.open_shared(self.name))
        return build_app(
            campaign,
            Invitations(campaign.folder),
            language,
            public_url=public_url,
            local_peers_only=local_peers_only,
            on_presence=self.presence.append,
            limits=Limits(**limits),
        )

    async def serve(self, **options):
        """Start a new server, for the players who are invited from now on."""
        server = TestServer(self.app(**options), host="127.0.0.1")
        self.client = await self._stack.enter_async_context(TestClient(server))

    def invite(self, name, new=False):
        self.table.catch_up()
        token = self.invitations.invite(self.table.who(name).id, self.campaign, new=new)
        return Player(self.client, token)

    @property
    def lines(self):
        """Each line of the log."""
        self.table.catch_up()
        return [self.campaign.entry(n).line for n in range(1, self.campaign.head.count + 1)]


@asynccontextmanager
async def hosting(home, lines=FIGHT, game="aoe"):
    """Give a `Host` whose campaign has had these lines."""
    async with AsyncExitStack() as stack:
        yield Host(home, stack, lines, game)
