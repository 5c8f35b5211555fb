"""An evening from two phones, beside the GM's real app."""

import asyncio
import socket
from contextlib import AsyncExitStack
from random import Random

import pytest
from playwright.async_api import expect

from aoe_tui.web.server import running
from tests.support import phones
from tests.support.served import PARTY, PATIENCE, hosting

pytestmark = pytest.mark.skipif(not phones.CHROMIUM, reason="there is no chromium on the PATH")

TABLE = (
    *PARTY,
    "set Imp hp=99 evade=0",
    "set Rin rolls=seat",
    "skill Mei Cover order=SD when=ally-hit cover",
)


class Phone:
    """A player's page, and anything that its browser complained of."""

    def __init__(self, page):
        self.page = page
        self.complaints = []
        page.on("pageerror", self.complaints.append)
        page.on("console", self._note)

    def _note(self, said):
        if "Failed to load resource" not in said.text:  # As while the server restarts.
            self.complaints.append(said.text)

    async def sees(self, selector, text):
        await expect(self.page.locator(selector)).to_contain_text(text, timeout=PATIENCE * 1000)

    async def ready(self):
        """Take a moment to read, as the page ignores a tap on what has only just appeared."""
        await self.page.evaluate("lastPost")
        await self.page.evaluate("deafUntil.clear()")

    async def tap(self, label):
        button = self.page.locator("#ask :is(button, a), .send button", has_text=label).first
        await button.wait_for()
        await self.page.wait_for_load_state()
        await self.ready()
        await button.tap()


async def gm_sees(gm, text):
    """Wait for a player's action to reach the GM's screen, and take the time to read it."""
    async with asyncio.timeout(PATIENCE):
        while text not in gm.reads:
            await asyncio.sleep(0.02)
    for arrival in gm.table.arrivals:
        arrival.seen_at = 0


async def test_two_seats_play_a_fight_and_end_the_session(home, open_app, monkeypatch):
    monkeypatch.setattr("aoe_tui.session.table.Random", lambda seed: Random(1))
    async with AsyncExitStack() as stack:
        host = await stack.enter_async_context(hosting(home, TABLE))
        chromium = await stack.enter_async_context(phones.browser())
        server = await stack.enter_async_context(AsyncExitStack())
        bound = socket.create_server(("127.0.0.1", 0))
        address = bound.getsockname()
        await server.enter_async_context(running(host.app(), [bound]))
        gm = await stack.enter_async_context(open_app(host.name, size=(120, 40)))

        async def join(name, locale, **options):
            phone = Phone(await chromium.new_page(**phones.PHONE, locale=locale, **options))
            await phone.page.goto(phones.link(address[1], host.invite(name).token))
            return phone

        rin, mei = await join("Rin", "en-GB"), await join("Mei", "ja-JP")
        await mei.page.fill("[name='box.text']", "いくよ")

        # A refusal that has been read goes when play moves on.
        await rin.page.fill("[name=line]", "check mod=5")
        await rin.page.press("[name=line]", "Enter")
        await rin.sees("#notice", "Only the GM")
        await rin.page.evaluate("noticedAt = 0")
        await gm.do("fight", "initiative totals=Rin:50,Mei:40")
        await expect(rin.page.locator("#notice")).to_be_empty()

        # Rin chooses her attack on its form, by its advice.
        await rin.tap("Choose the attack")
        guess = rin.page.locator("[name='box.vs']")
        await guess.fill("many")
        await rin.tap("Send")
        await rin.sees("#notice", "many")
        await guess.clear()
        await expect(rin.page.locator("#notice")).to_be_empty()
        await guess.press_sequentially("32")
        await rin.sees("#odds", "against 32")
        await expect(guess).to_be_focused()
        await rin.page.locator("#odds button", has_text="Nova").first.tap()
        await expect(rin.page.get_by_role("checkbox", name="Nova")).to_be_checked()
        await rin.tap("Send")
        await gm_sees(gm, "Nova")

        # What Mei was typing has outlived all that, and she taps twice where once would do.
        await mei.sees("#ask", "Imp")
        await expect(mei.page.locator("[name='box.text']")).to_have_value("いくよ")
        await mei.ready()
        await mei.page.locator("#ask button").first.dblclick()
        await mei.sees("#ask", "Impの手番")
        assert sum(line.startswith("attack Mei") for line in host.lines) == 1
        await expect(mei.page.locator("#notice")).to_be_empty()

        # The server restarts, and the pages find it again by themselves.
        await server.aclose()
        await expect(rin.page.locator("[data-link=offline]")).to_be_visible()
        await server.enter_async_context(running(host.app(), [socket.create_server(address)]))
        await gm_sees(gm, "attack Mei")
        await gm.do("attack Imp Rin total=500")
        await rin.sees("#ask", "Imp attacks you with 500")
        await expect(rin.page.locator("[data-link=offline]")).to_be_hidden()
        await rin.tap("Defend")
        await mei.tap("Cover")
        await rin.sees("#latest", "Cover")
        await mei.page.press("[name='box.text']", "Enter")
        await gm_sees(gm, "いくよ")

        await gm.do("damage Imp 99", "wrap-up")
        steps = {
            rin: ("Last check", "Growth roll", "Spend points", "Send"),
            mei: ("ラスト判定", "成長", "割り振り", "送信"),
        }
        for phone, labels in steps.items():
            for label in labels:
                await phone.tap(label)
            await expect(phone.page.locator("#ask")).to_be_empty()
        await gm_sees(gm, "spend Mei")
        await gm.do("session next")
        await rin.sees("#fight", "Session 2")

        # With scripts off, the browser's own post passes the guards.
        plain = await join("Mei", "en", java_script_enabled=False)
        await plain.page.fill("[name=line]", "say Mei Good night")
        await plain.page.press("[name=line]", "Enter")
        await rin.sees("#log", "Good night")

        host.invite("Rin", new=True)
        await expect(rin.page.locator("[data-link=revoked]")).to_be_visible()
        assert await mei.page.evaluate("document.documentElement.scrollWidth") == 390
        assert rin.complaints + mei.complaints + plain.complaints == []
