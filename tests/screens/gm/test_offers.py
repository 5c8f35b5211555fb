"""Offers, and timed skills on the combat screen, played by keyboard."""

import pytest

from aoe_tui.games.registry import GAMES

BOSS_FIRST = "initiative totals=鬼蜘蛛:99,Rin:98,Mei:97,天城葵:4,黒田:3,Ghoul1:2,Ghoul2:1"
SURE_HIT = "set 鬼蜘蛛 hit=999"
TITLE = "鬼蜘蛛 hits Rin for 5"


def cover_used(gm):
    return gm.show("黒田")["skills"]["Cover"]["used"]


async def test_enter_takes_an_offer_and_escape_declines_it_and_undo_brings_it_back(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do(BOSS_FIRST, SURE_HIT)
        await gm.type("a\n")
        assert TITLE in gm.sees
        assert "takes the hit instead, for 5" in gm.row("黒田: Cover")
        assert "1 of 1 use this fight" in gm.row("黒田: Cover")
        await gm.answer("enter")
        assert (gm.show("Rin")["hp"], gm.show("黒田")["hp"]) == (16, 13)
        assert "Nobody reacts" not in gm.sees
        await gm.type("z")
        assert TITLE in gm.sees
        await gm.answer("escape")
        assert (gm.show("Rin")["hp"], cover_used(gm)) == (11, 0)
        await gm.type("zzZ")
        assert TITLE in gm.sees


@pytest.mark.parametrize("keys", ["a\na\n", "a\n\n\n", "a\npa\n"])
async def test_keys_typed_ahead_answer_nothing(open_app, keys):
    async with open_app(demo="aoe") as gm:
        await gm.do(BOSS_FIRST, SURE_HIT)
        await gm.press(*keys, "escape")
        assert "while you were typing" in gm.reads
        assert gm.show("fight")["offers"] == ["黒田:Cover"]


async def test_an_answer_does_not_run_on_into_the_next_offer(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do(BOSS_FIRST, SURE_HIT, "skill Rin Barrier order=DI when=hit protection=4 up")
        await gm.type("a\n")
        await gm.answer("escape", "enter")
        assert gm.show("fight")["offers"] == ["Rin:Barrier"]


async def test_an_offer_waits_on_every_screen_and_across_a_restart(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do(BOSS_FIRST, SURE_HIT, "attack 鬼蜘蛛 Rin")
        await gm.type("d")
        assert "Answer the offer first" in gm.sees
        await gm.type("nShe screams\n")
        assert gm.table.store.entry(gm.table.store.head.count).line == "note She screams"
        for screen in "134":
            await gm.type(screen)
            assert TITLE in gm.sees
        await gm.type("3N")
        assert "Answer the offer first" in gm.sees
        await gm.press("?", "escape")
        assert TITLE in gm.sees
    async with open_app("demo") as gm:
        assert TITLE in gm.sees
        await gm.answer("enter")
        assert cover_used(gm) == 1


async def test_many_offers_scroll_and_the_selected_one_is_described_and_taken(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do(*(f"skill Rin S{n} when=damaged heal={n} text=[b]No.{n}" for n in range(1, 10)))
        await gm.do("damage Rin 12")
        assert "Offer 1 of 9" in gm.sees
        await gm.press(*["down"] * 8)
        assert gm.row("Rin: S9").startswith("> ")
        assert "[b]No.9" in gm.reads
        await gm.answer("enter")
        assert gm.show("Rin")["hp"] == 13


async def test_a_reroll_shows_its_chance_and_asks_a_player_for_their_total(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do("initiative totals=Mei:999", "set Mei rolls=table")
        await gm.do("attack Mei 鬼蜘蛛 total=1")
        await gm.wait()
        assert "Mei rolls again. Attack: " in gm.reads
        assert "% to hit" in gm.reads
        await gm.answer("enter")
        await gm.type("77")
        assert gm.line == "react Mei Retake total=77"
        assert "Mei: Retake" not in gm.sees
        await gm.press("enter")
        assert gm.show("鬼蜘蛛")["hp"] == 39


async def test_a_defence_form_gives_way_to_an_offer(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do(BOSS_FIRST, SURE_HIT, "set Rin rolls=table")
        await gm.do("skill 鬼蜘蛛 Fang hits=2")
        await gm.type("a\n3\n")
        assert TITLE in gm.sees
        await gm.answer("escape")
        assert gm.line.startswith("defend Rin")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("moment", ["down", "fight-end", "round-start"])
async def test_every_screen_draws_a_stop_in_every_game(open_app, game, moment):
    async with open_app(demo=game) as gm:
        table = gm.table
        holder = table.state.standing("foes" if moment == "down" else "party")[-1]
        table.run(f"skill {holder.name} Odd when={moment} heal=1")
        await gm.do("initiative")
        if not table.state.pending:
            await gm.do("damage foes 999")
        if not table.state.pending:
            table.run("end")
        for screen in "1342":
            await gm.type(screen)
            assert ": Odd" in gm.sees
            assert not gm.app.screen.notice.lines(80), gm.sees


async def test_statuses_and_boosts_are_never_cut_and_danger_needs_no_colour(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do(
            "set 鬼蜘蛛 name=とてもとても長い名前の蜘蛛",
            "skill Rin Surge for=prep boost=attack:4 turns=2",
            "use Rin Surge",
            "set Rin hp=4 ups=2",
            "set Mei hp=6",
            *(f"status Ghoul1 {status} 3" for status in ("poison", "blind", "paralysis", "slow")),
        )
        fighters = " ".join(gm.sees.split("─ Rin")[0].split())
        assert "attack +4 (2)" in fighters
        assert "blind 3, paralysis 3, poison 3, slow 3" in fighters
        assert "##....!!" in gm.row("Rin")
        assert "180 +2 UP" in gm.row("Rin")
        assert "###...! " in gm.row("Mei")
        assert "!" not in gm.row("黒田")


async def test_the_dead_fold_and_a_coming_wave_shows(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do("end", 'encounter First Crawler:3 then="Second wave"', "fight encounter=First")
        await gm.do("damage Crawler1,Crawler2 99")
        assert "+ 2 dead: Crawler1, Crawler2" in gm.sees
        assert "Next wave: Second wave (Crawler x2, Sniper x1)" in gm.sees


async def test_the_strip_keeps_the_turn_in_view_among_many(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do("add Rat kind=enemy count=30 initiative=500", "initiative", "set Mei hp=2")
        await gm.type("p" * 20)
        strip = gm.sees.splitlines()[1]
        assert strip.startswith(" Order  +19  (Rat20)  [Rat21]  Rat22")
        assert strip.endswith("  +10")
        assert gm.sees.splitlines()[2].startswith("─ Foes")
        assert "In danger: Mei." in gm.sees


async def test_by_sides_the_strip_names_those_whose_turn_it_is(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do("end", "rule initiative=sides", "fight", "initiative totals=Rin:999")
        await gm.type("p")
        assert "Order  (Rin)  [天城葵]  [Mei]  [黒田]  Foes" in gm.sees


async def test_timed_skills_show_with_their_text_and_tab_shows_them_all(open_app):
    async with open_app(demo="aoe") as gm:
        await gm.do(BOSS_FIRST)
        assert "they become 女郎蜘蛛" in gm.reads
        assert "The shell splits" in gm.reads
        await gm.do(*(f"skill 鬼蜘蛛 P{n} passive text=Quirk{n}" for n in range(5)))
        assert "Quirk4" not in gm.sees.split("─ Log")[0]
        await gm.press("tab")
        assert "Quirk4" in gm.row("P4")


async def test_from_120_columns_the_log_stands_beside_the_fight(open_app):
    async with open_app(demo="aoe", size=(120, 30)) as gm:
        await gm.do(BOSS_FIRST)
        line = gm.sees.splitlines()[1]
        assert "Order" in line
        assert "─ Log" in line
