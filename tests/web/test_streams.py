"""What is pushed to a seat, and when its streams end."""

from aoe_tui.web import guest


async def test_a_stream_gets_only_the_parts_that_changed_and_nothing_for_a_secret(host, rin):
    mei = host.invite("Mei")
    events = await mei.listen()
    host.table.run("secret damage Imp 5")
    await mei.get()  # So that the server has seen the secret by itself.
    await rin.type("say Rin Ready")
    name, parts = await events.next()
    assert (name, list(parts)) == ("parts", ["latest", "log"])
    assert "Ready" in parts["log"]


async def test_text_cannot_end_an_event_or_open_a_tag(host, rin):
    events = await rin.listen()
    host.table.run("note <i>␤␤event: revoked␤␤")
    name, parts = await events.next()
    assert name == "parts" and "&lt;i&gt;\n\nevent: revoked" in parts["log"]


async def test_a_change_is_drawn_once_for_each_language(host, rin, monkeypatch):
    mei = host.invite("Mei")
    streams = [await mei.listen(language) for language in ("en", "en", "en", "ja")]
    drawn = []
    draw = guest.live_parts

    def counted(canvas, *arguments, **options):
        drawn.append(canvas.language)
        return draw(canvas, *arguments, **options)

    monkeypatch.setattr(guest, "live_parts", counted)
    host.table.run("damage Mei 7")
    for events in streams:
        assert "33/40" in (await events.next())[1]["top"]
    assert drawn == ["en", "ja"]


async def test_revoking_or_removing_ends_that_seats_streams(host, rin):
    host.table.run("add Kai orders=ESP,AI,DI")
    ids = [host.table.who(name).id for name in ("Mei", "Kai")]
    streams = [await host.invite(name).listen() for name in ("Mei", "Kai")]
    assert host.presence[-1] == dict.fromkeys(ids, 1)
    host.invite("Mei", new=True)
    assert [await streams[0].next(), await streams[0].next()] == [("revoked", ""), None]
    assert host.presence[-1] == {ids[1]: 1}
    host.table.run("remove Kai")
    assert [await streams[1].next(), await streams[1].next()] == [("revoked", ""), None]
    assert host.presence[-1] == {}


async def test_a_paused_seat_is_told_and_can_look_but_not_act(host, rin):
    await rin.get()
    events = await rin.listen()
    host.invitations.set_paused(host.table.who("Rin").id, True)
    _, parts = await events.next()
    assert "paused" in parts["paused"] and "<button" not in parts["ask"]
    before = host.lines
    assert (await rin.type("say Rin Hello")).status == 403
    assert (await rin.type("show Rin")).status == 200
    assert host.lines == before


async def test_past_the_limit_the_oldest_stream_makes_way(host):
    await host.serve(streams=2)
    mei = host.invite("Mei")
    streams = [await mei.listen() for _ in range(3)]
    assert await streams[0].next() == ("crowded", "")
    assert host.presence[-1] == {host.table.who("Mei").id: 2}
