"""What the server refuses, and what it keeps to itself."""

import asyncio
import re
import threading

from aoe_tui.odds.stopping import raise_if_stopped
from aoe_tui.players.seat.view import SeatView
from aoe_tui.web.limits import Rate
from tests.support.served import PATIENCE

QUERIES = (
    *("", "?page=log", "?page=sheet", "?page=handouts", "?page=form&verb=attack"),
    *("?get=seat.css", "?get=seat.js", "?get=icon.svg"),
)


async def test_every_bad_token_and_unknown_path_gets_the_same_answer(host, rin):
    revoked = host.invite("Mei").path
    host.invite("Mei", new=True)
    paths = ["/", "/favicon.ico", "/s/", "/s/%E3%81%82", rin.path[:-1], rin.path + "/", revoked]
    paths += [rin.path + "?get=../server.py", rin.path + "?page=gm"]
    paths += [revoked + query for query in (*QUERIES, "?get=events")]
    requests = [("GET", path) for path in paths] + [("POST", revoked), ("DELETE", rin.path)]
    answers = set()
    for method, path in requests:
        response = await host.client.request(method, path, headers={"Accept-Language": path})
        answers.add((response.status, response.raw_headers, await response.read()))
    assert [status for status, _, _ in answers] == [404]


async def test_looking_changes_nothing_and_every_answer_is_guarded(host, rin):
    before = host.lines
    fields = (await rin.get()).form_with("line") | {"line": "pass"}
    for method in ("GET", "HEAD"):
        for query in QUERIES:
            response = await host.client.request(method, rin.path + query, params=fields)
            assert response.status == 200
            assert rin.token not in await response.text()
            headers = response.headers
            policy = headers["Content-Security-Policy"]
            assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
            assert "unsafe" not in policy
            assert headers["Referrer-Policy"] == "same-origin"
            assert headers["Cache-Control"] == "no-store"
            assert headers["X-Content-Type-Options"] == "nosniff"
            assert headers["Server"] == "aoe-tui"
    assert host.lines == before


async def test_a_double_tap_acts_once_and_both_taps_get_the_page(host, rin):
    fields = (await rin.get()).form_with("line") | {"line": "roll 2d6"}
    before = len(host.lines)
    pages = [*await asyncio.gather(rin.post(fields), rin.post(fields)), await rin.post(fields)]
    assert len(host.lines) == before + 1
    assert [
        (page.status, 'class="notice"' in page.html.split("<template")[0]) for page in pages
    ] == [(200, False)] * 3


async def test_a_nonce_acts_only_for_its_own_token_post_and_server(host, rin):
    fields = (await rin.get()).form_with("line") | {"line": "say Rin Hello"}
    used = (await rin.get()).form_with("line")
    await rin.post(used | {"line": "say Rin First"})
    before = host.lines
    pages = [
        await host.invite("Mei").post(fields),
        await rin.post({"line": "say Rin Hello"}),
        await rin.post(used | {"line": "say Rin Hello"}),
    ]
    await host.serve()
    pages.append(await host.invite("Rin").post(fields))
    assert host.lines == before
    for page in pages:
        assert "out of date" in page.text
        assert page.form_with("line")["line"] == "say Rin Hello"


async def test_a_form_from_before_the_table_moved_on_is_refused(host, rin):
    fields = (await rin.get()).form_with("line") | {"line": "attack Rin Imp"}
    for _ in range(3):
        host.table.run("pass")
    before = host.lines
    again = await rin.post(fields)
    assert (again.status, host.lines) == (422, before)
    assert (await rin.post(again.form_with("line"))).status == 200
    assert "attack" in host.lines[-1]


async def test_only_the_page_itself_may_post(host):
    await host.serve(public_url="https://table.example/seats")
    rin = host.invite("Rin")
    before = host.lines
    for headers in (
        {"Origin": "http://other.example"},
        {"Origin": "http://table.example"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ):
        assert (await rin.type("say Rin Hello", headers=headers)).status == 403
    assert host.lines == before
    for origin in ("https://table.example", str(host.client.make_url("/").origin())):
        assert (await rin.type("say Rin Hello", headers={"Origin": origin})).status == 200


async def test_what_is_too_long_or_no_form_is_refused(host, rin):
    before = host.lines
    assert "limit is 500" in (await rin.type("say Rin " + "a" * 493)).text
    assert (await rin.post({f"n{number}": "a" * 400 for number in range(50)})).status == 413
    assert (await rin.post(b"line=pass")).status == 400
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert (await rin.post(b"line=\xff", headers=form)).status == 400
    assert host.lines == before
    assert (await rin.type("say Rin " + "あ" * 492)).status == 200


async def test_a_flood_uses_up_only_its_own_tokens_allowances(host):
    await host.serve(requests=Rate(9, 0), actions=Rate(2, 0))
    rin, mei = host.invite("Rin"), host.invite("Mei")
    assert [(await rin.type("say Rin Hi")).status for _ in range(3)] == [200, 200, 429]
    assert [(await rin.get()).status for _ in range(2)] == [200, 429]
    assert (await mei.type("say Mei Hi")).status == 200


async def test_speech_cannot_bloat_the_log(host):
    await host.serve(logged_bytes=Rate(1500, 0))
    rin = host.invite("Rin")
    assert [(await rin.type("say Rin " + "a" * 400)).status for _ in range(3)] == [200, 200, 429]


async def test_dice_cannot_bloat_the_log_and_a_roll_too_many_stops_no_other_action(host):
    await host.serve(logged_bytes=Rate(50_000, 0))
    rin = host.invite("Rin")
    lines = ["roll 1000d6", "roll 1000d6", "roll 2d6", "attack Imp"]
    assert [(await rin.type(line)).status for line in lines] == [200, 429, 200, 200]


async def test_a_roll_that_is_refused_never_waits_for_the_save_lock(host, rin):
    with host.campaign.writing():
        assert "more than 10000 dice" in (await rin.type("roll x100 200d6")).text


async def test_huge_entries_take_a_page_each_and_count_as_many_requests(host):
    for number in range(3):
        host.table.run(f"say Mei {number}番{'<' * 20_000}")
    await host.serve(requests=Rate(30, 0))
    rin = host.invite("Rin")
    pages = [await rin.get(f"?page=log&skip={skip}") for skip in range(3)]
    assert [re.findall(r"(\d)番", page.text) for page in pages] == [["2"], ["1"], ["0"]]
    assert "?lang=en&page=log&skip=2" in pages[1].links
    assert (await rin.get()).status == 429


async def test_slow_odds_are_given_up_and_stall_nobody(host, monkeypatch):
    await host.serve(odds_seconds=0.2)
    rin, mei = host.invite("Rin"), host.invite("Mei")
    others_served = threading.Event()

    def ask_for_ever(view, line):
        assert others_served.wait(PATIENCE)
        while True:
            raise_if_stopped()

    monkeypatch.setattr(SeatView, "ask", ask_for_ever)
    slow = asyncio.create_task(rin.type("odds attack Rin Imp"))
    assert (await mei.type("say Mei Hi")).status == 200
    others_served.set()
    assert "take too long" in (await slow).text


async def test_a_held_save_lock_stalls_no_reader_and_a_pause_meanwhile_holds(host, rin):
    fields = (await rin.get()).form_with("line") | {"line": "pass"}
    before = host.lines
    with host.campaign.writing():
        waiting = asyncio.create_task(rin.post(fields))
        assert (await host.invite("Mei").get()).status == 200
        assert not waiting.done()
        host.invitations.set_paused(host.table.who("Rin").id, True)
    assert (await waiting).status != 200
    assert host.lines == before


async def test_an_unexpected_error_shows_no_detail_and_logs_no_token(rin, monkeypatch, caplog):
    def fail(view):
        raise RuntimeError(rin.token)

    monkeypatch.setattr(SeatView, "sheet", fail)
    page = await rin.get()
    assert page.status == 500
    assert page.html.startswith("Something went wrong")
    assert "RuntimeError" in caplog.text
    assert rin.token not in page.html + caplog.text
