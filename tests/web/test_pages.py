"""Playing from the page with scripts off."""

import re

import pytest

from aoe_tui.games.registry import GAMES
from data.campaigns.demo import demo_commands
from tests.support.served import PARTY, hosting

ATTACK = "?page=form&verb=attack"


async def test_an_attack_is_one_tap_and_shows_its_odds(host, rin):
    page = await rin.get()
    assert "A lance of raw force." in page.text
    assert re.search(r"Imp<small>Blast</small><small>[^<]*\d+\.\d", page.html)
    name, line = page.buttons[0]
    after = await rin.post(page.forms[-1] | {name: line})
    assert host.lines[-1].startswith("attack Rin Imp")
    assert "Now acting: Mei" in after.text and "HIT" in after.text


async def test_a_refusal_says_why_and_keeps_the_line_and_a_query_is_answered(host, rin):
    page = await rin.type("attack Rin Imp mod=99")
    assert page.status == 422
    assert page.form_with("line")["line"] == "attack Rin Imp mod=99"
    assert "unhurt" in (await rin.type("show Imp")).html.split("<main>")[0]


async def test_a_script_can_go_on_from_each_page_that_comes_back(host, rin):
    page = await rin.get()
    notices = []
    for line in ("say Hi", "say Hi", " ", "roll 1d6", "attack Imp mod=1", "roll 1d6"):
        page = await rin.post(page.form_with("line") | {"line": line})
        notices += re.findall(r'<div id="notice"><div class="notice"><div><p>(.*?)</p>', page.html)
    assert [line.split()[0] for line in host.lines[-4:]] == ["say", "say", "roll", "roll"]
    assert notices == ["Type a command first.", "Only the GM may use mod."]


async def test_a_form_keeps_its_edits_and_the_other_boxes_follow(host, rin):
    fields = (await rin.get(ATTACK)).forms[0]
    fields |= {"box.skill.Nova": "yes", "box.skill.Blast": "no"}
    fields = (await rin.post(fields | {"fold": "more"}, ATTACK)).forms[0]
    assert (fields["box.skill.Nova"], fields["box.skill.Blast"]) == ("yes", "no")
    assert "was.box.skill.Nova" not in fields and "was.box.targets" in fields
    assert not [name for name in fields if name in ("box.who", "box.mod", "box.total")]
    await rin.post(fields | {"box.mod": "99", "box.who": "Mei"}, ATTACK)
    assert host.lines[-1] == "attack Rin Imp skill=Nova"


async def test_advice_fills_in_the_form_and_stays_there(host, rin):
    fields = (await rin.get(ATTACK)).forms[0] | {"box.vs": "28"}
    page = await rin.post(fields | {"show": "boxes"}, ATTACK)
    assert "<svg" in page.html and "%" in page.text
    advice = next(value for name, value in page.buttons if name == "advice" and "Nova" in value)
    page = await rin.post(page.forms[0] | {"advice": advice}, ATTACK)
    await rin.post(page.forms[0], ATTACK)
    assert "Nova" in host.lines[-1] and "vs=" not in host.lines[-1]


async def test_the_language_follows_the_address_then_the_browser_then_the_server(host):
    await host.serve(language="ja")
    rin = host.invite("Rin")
    for query, wishes, language in (
        ("", "fr", "ja"),
        ("", "fr, en-GB;q=0.8, ja;q=0.5", "en"),
        ("", "en;q=0, fr;q=x", "ja"),
        ("?lang=en", "ja", "en"),
    ):
        page = await rin.get(query, headers={"Accept-Language": wishes})
        assert f'<html lang="{language}">' in page.html


async def test_everyones_text_stays_text(host, rin):
    markup = "<i>'{x}"
    host.table.run(f'add "{markup}" kind=enemy')
    host.table.run(f'skill Rin "{markup}" order=ESP for=attack text="{markup}"')
    pages = [await rin.type(f"say Rin {markup}"), await rin.type(markup), await rin.get(ATTACK)]
    for page in pages:
        assert markup in page.text and "<i>" not in page.html


async def test_the_first_page_stays_small_and_the_rest_is_a_link_away(home):
    words = "長い話。" * 100
    skills = [f"skill Rin S{number} order=ESP for=attack text={words}" for number in range(20)]
    speech = [f"say Mei {number}番{words}" for number in range(60)]
    async with hosting(home, (*PARTY, *skills, *speech)) as host:
        await host.serve()
        rin = host.invite("Rin")
        page = await rin.get()
        assert len(page.html.encode()) < 20_000
        assert "S19" in (await rin.get(next(to for to in page.links if "sheet" in to))).text
        seen = []
        while older := [link for link in page.links if "page=log" in link and "=en" in link]:
            page = await rin.get(older[0].partition("#")[0])
            seen += re.findall(r"(\d+)番", page.text)
        assert seen == [str(number) for number in reversed(range(60))]


async def test_one_huge_entry_hides_no_other(rin):
    await rin.type("say Rin Watch this")
    page = await rin.type("roll x20 200d1000")
    assert "A long entry" in page.text and "Watch this" in page.text


@pytest.mark.parametrize("game", GAMES)
async def test_every_link_of_each_demo_leads_to_a_page(home, game):
    async with hosting(home, (), game) as host:
        with host.table.transaction():
            for command in demo_commands(GAMES[game]):
                host.table.do(command)
            host.table.run("initiative")
        await host.serve(language="ja")
        player = host.invite(host.table.state.roster[0].name)
        page = await player.get()
        files = [await player.get(f"?get=seat.{kind}") for kind in ("css", "js")]
        assert sum(len(part.html.encode()) for part in (page, *files)) < 30_000
        for link in {link.partition("#")[0] for link in page.links}:
            assert (await player.get(link)).status == 200, link


async def test_older_entries_opens_at_the_first_that_the_main_page_left_out(host, rin):
    for number in range(14):
        host.table.run(f"note Entry{number}.")
    page = await rin.get()
    address, place = next(link for link in page.links if "page=log" in link).split("#")
    older = (await rin.get(address)).html.partition(f'id="{place}"')[2]
    assert re.findall(r"Entry\d+", page.text)[-1] == "Entry2"
    assert re.findall(r"Entry\d+", older) == ["Entry1", "Entry0"]


async def test_a_cut_in_says_once_why_its_attacks_have_no_skill(host, rin):
    assert "No skill" not in (await rin.get()).text
    for line in ("add Rat kind=enemy hp=5", "pass Rin", "pass Mei", "status Rin haste"):
        host.table.run(line)
    page = await rin.get()
    assert "Attack Imp" in page.text and "Attack Rat" in page.text
    assert page.text.count("No skill is chosen: in a hasted action each one costs an UP.") == 1


async def test_a_defence_shows_its_skill_and_the_total_to_beat(host, rin):
    for line in ("set Rin rolls=table", "attack Imp Rin force"):
        host.table.run(line)
    assert "Defend<small>Blink</small>" in (await rin.get()).html
    form = await rin.get("?page=form&verb=defend")
    assert "Imp attacks you with 25." in form.text and "Faces die by die" in form.text


async def test_only_a_player_with_their_own_dice_is_told_to_roll_them(host, rin):
    mei = host.invite("Mei")
    for rolls, is_told in (("seat", False), ("table", True)):
        for line in (f"set Rin rolls={rolls}", "attack Imp Rin force"):
            host.table.run(line)
        text = (await mei.get()).text
        assert "Rin must answer" in text and (": roll 2D6" in text) == is_told
        host.table.run("defend Rin total=99")


async def test_a_form_complains_of_an_empty_box_only_once_it_is_sent(host, rin):
    host.table.run("item Rin Medkit heal=1d6")
    page = await rin.get("?page=form&verb=use")
    assert "Medkit" in page.text and "still empty" not in page.text
    assert "still empty" in (await rin.post(page.forms[0], "?page=form&verb=use")).text
