"""Each pattern is entered by form in each game, and then played. All of them here are invented."""

import pytest

from aoe_tui.core.rules.boosts import boosted
from aoe_tui.forms.folding import MAX_BOXES
from aoe_tui.forms.model import FormModel
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator
from tests.support.tables import said, table_with

STAT_BLOCKS = {
    "aoe": "attack=5 defence=1 hit=50 evade=1",
    "psychic": "will=99 pk=99 esp=1 comp=99 damage=4",
    "verse": "mp=20 stats=strength:2,magic:30",
    "noisyblue": "stats=body:12",
}
STAT = {"aoe": "attack", "psychic": "damage", "verse": "strength", "noisyblue": "body"}
FAILED_CHECK = {
    "aoe": "check Rin vs=999",
    "psychic": "check Rin stat=will dice=100",
    "verse": "check Rin stat=strength vs=999",
    "noisyblue": "check Rin stat=body dice=20",
}
SHARED = {
    *("heal", "drain", "dice", "reflect", "last-stand", "aura", "summon", "buff", "debuff"),
    *("reroll", "inflict", "second-phase", "reminder"),
}


def new_table(game):
    block = STAT_BLOCKS[game]
    return table_with(
        f"add Rin kind=ally hp=20 {block}",
        f"add Mei kind=ally hp=20 {block}",
        f"add Ogre kind=boss hp=90 {block}",
        f"add Wolf kind=enemy hp=7 {block} template",
        "define Burn when=turn-start deals=1",
        "damage Rin 10",
        game=game,
    )


def open_form(table, verb):
    given = {"name": "Thing"} if verb == "define" else {"who": "Rin", verb: "Thing"}
    return FormModel(table, table.grammar[verb], given)


def put(model, key, text):
    model.put(next(field for field in model.fields if field.argument.key == key), text)


def keys(model):
    return [field.argument.key for field in model.fields]


def names(game, verb):
    return [pattern.name for pattern in open_form(new_table(game), verb).patterns]


class Play:
    """A table on which Rin has a thing that was made from a pattern, and what it should do."""

    def __init__(self, game, verb, pattern):
        self.game = game
        self.verb = verb
        self.table = new_table(game)
        model = open_form(self.table, verb)
        put(model, "pattern", pattern)
        if pattern == "reminder":
            put(model, "text", "Mind the tide.")
        assert len(model.fields) <= MAX_BOXES
        for language in ("en", "ja"):
            Translator(self.table.game, language)(model.summary)
        line = self.table.format_command(model.command)
        assert "pattern" not in line
        self.table.run(line)
        if verb == "define":
            self.table.run("status Rin Thing")

    def hp(self, name):
        return self.table.who(name).hp

    def bonus(self, name, stat=None):
        return boosted(self.table, self.table.who(name)).boost(stat or STAT[self.game])

    def until_rin_acts(self):
        """Start a fight, and go on to Rin's turn. Return all that is said."""
        self.table.run("rule initiative=individual")
        log = said(self.table, "fight Rin Mei Ogre")
        log += said(self.table, "initiative totals=Rin:30,Mei:20,Ogre:10")
        assert self.table.state.running.turn is not None, log
        return log

    def harm(self):
        """Bring the thing to bear on Ogre, in the way that it is meant for."""
        [thing] = getattr(self.table.who("Rin").sheet, f"{self.verb}s")
        if getattr(thing, "is_spell", False):
            return said(self.table, "cast Rin Thing Ogre")
        if getattr(thing, "is_attack", False):
            return said(self.table, "attack Rin Ogre skill=Thing")
        if thing.joins("attack"):
            return said(self.table, "attack Rin Ogre")
        return said(self.table, "use Rin Thing Ogre")

    def attack(self):
        log = self.harm()
        assert self.hp("Ogre") < 90, log

    spell = dice = scaling = weapon = attack

    def two_hits(self):
        assert self.harm().count("Rin attacks") == 2

    def pierce(self):
        assert "pierced" in self.harm() or self.game != "aoe"
        assert self.hp("Ogre") < 90

    def inflict(self):
        log = self.harm()
        assert self.table.who("Ogre").statuses == {"Burn": 3}, log

    def debuff(self):
        self.harm()
        assert self.bonus("Ogre") == -3

    def buff(self):
        self.table.run("use Rin Thing")
        assert self.bonus("Rin") == 3

    def heal(self):
        self.table.run("use Rin Thing dice=4")
        assert self.hp("Rin") == 14

    def calm(self):
        self.table.run("set Rin release=50")
        self.table.run("use Rin Thing")
        assert self.table.who("Rin").sheet.release == 40

    def evade(self):
        assert "+4 Thing" in said(self.table, "attack Ogre Rin")

    def support(self):
        assert "+3 Thing" in said(self.table, "attack Mei Ogre support=Rin:Thing")

    def armour(self):
        self.table.run("attack Ogre Rin")
        assert self.hp("Rin") == 8

    def more_rd(self):
        assert self.bonus("Rin", "rd") == 1

    def drain(self):
        self.table.run("damage Ogre 6 by=Rin")
        assert self.hp("Rin") == 13

    def reflect(self):
        self.table.run("damage Rin 4 by=Ogre")
        assert self.hp("Ogre") == 88

    thorns = reflect

    def last_stand(self):
        assert self.bonus("Rin") == 3
        self.table.run("heal Rin 1")
        assert self.bonus("Rin") == 0

    def aura(self):
        assert (self.bonus("Mei"), self.bonus("Ogre")) == (1, 0)

    def weakness(self):
        assert self.bonus("Rin") == -2

    def strength(self):
        assert self.bonus("Rin") == 2

    def cover(self):
        self.table.run("attack Ogre Mei")
        self.table.run("react Rin Thing")
        assert self.hp("Mei") == 20
        assert self.hp("Rin") < 10

    def barrier(self):
        self.table.run("attack Ogre Rin")
        assert "-3 Thing" in said(self.table, "react Rin Thing")
        assert self.hp("Rin") >= 9

    def reroll(self):
        assert "Rin may use Thing" in said(self.table, FAILED_CHECK[self.game])
        assert "Rin rolls again" in said(self.table, "react Rin Thing")

    def second_phase(self):
        self.table.run("damage Rin 10")
        assert self.hp("Rin") == 7

    def summon(self):
        self.until_rin_acts()
        self.table.run("use Rin Thing")
        assert [who.hp for who in self.table.state.standing("party")] == [10, 20, 7]

    def reminder(self):
        assert "Mind the tide." in self.until_rin_acts()

    def burning(self):
        self.until_rin_acts()
        assert 4 <= self.hp("Rin") < 10

    def regeneration(self):
        self.until_rin_acts()
        assert 10 < self.hp("Rin") <= 16


@pytest.mark.parametrize("verb", ["skill", "item", "define"])
@pytest.mark.parametrize("game", STAT_BLOCKS)
def test_each_pattern_is_entered_and_does_what_it_is_for(game, verb):
    for pattern in names(game, verb):
        getattr(Play(game, verb, pattern), pattern.replace("-", "_"))()


def test_a_game_is_offered_the_patterns_that_it_has_the_rules_for():
    assert set(names("noisyblue", "skill")) == SHARED
    assert set(names("aoe", "skill")) == SHARED | {
        *("attack", "evade", "support", "more-rd", "scaling", "calm"),
        *("two-hits", "pierce", "cover", "barrier"),
    }


@pytest.mark.parametrize("game", STAT_BLOCKS)
def test_every_pattern_has_a_name_in_both_languages(game):
    for verb in ("skill", "item", "define"):
        for language in ("en", "ja"):
            templates = Translator(GAMES[game], language).templates
            assert all(f"pattern.{name}" in templates for name in names(game, verb))


def test_another_pattern_replaces_the_words_of_the_last_and_keeps_the_text():
    table = new_table("aoe")
    model = open_form(table, "skill")
    put(model, "pattern", "dra")
    put(model, "heal", "{amount}/4")
    put(model, "text", "Fangs.")
    put(model, "pattern", "two hits")
    assert table.format_command(model.command) == "skill Rin Thing for=attack hits=2 text=Fangs."


def test_a_pattern_that_needs_an_entry_says_how_to_make_one_and_is_not_accepted_without():
    table = table_with("add Rin kind=ally")
    model = open_form(table, "skill")
    put(model, "pattern", "summon")
    [field] = [field for field in model.fields if field.argument.key == "summon"]
    assert "tick Bestiary" in Translator()(field.prefill.note)
    assert Translator()(model.input_error.message) == "The Summons box is still empty."


def test_a_box_that_cannot_fit_the_moment_is_left_off_unless_it_holds_a_value():
    model = open_form(new_table("aoe"), "skill")
    model.toggle_more()
    assert "cover" not in keys(model)
    put(model, "mod", "3")
    put(model, "when", "ally-hit")
    assert {"cover", "protection", "mod"} <= set(keys(model))
    assert not {"reroll", "power", "hits", "area", "for", "turns"} & set(keys(model))
    assert "mod=3" in Translator()(model.preview.refusal.message)


def test_a_skill_that_is_edited_opens_with_all_that_it_has_and_no_patterns():
    table = new_table("aoe")
    table.run("skill Rin Thing passive when=dealt heal={amount}/2 release=1")
    model = open_form(table, "skill")
    assert {"passive", "when", "heal", "release", "drop"} <= set(keys(model))
    assert "pattern" not in keys(model)
    put(model, "heal", "")
    assert table.format_command(model.command) == "skill Rin Thing heal=0"


def test_an_amount_steps_while_it_is_a_plain_number():
    model = open_form(new_table("aoe"), "skill")
    steps = {}
    for text in ("", "3", "1d6+{tier}"):
        put(model, "mod", text)
        steps[text] = model.fields[keys(model).index("mod")].stepped(1)
    assert steps == {"": "1", "3": "4", "1d6+{tier}": None}


def test_a_folded_form_shows_the_boxes_for_dice_that_are_owed():
    table = table_with("add Rin orders=ESP,AI,DI rd=ESP:9")
    given = {"who": "Rin", "item": "Knife", "pay": ("ESP",)}
    assert "dice" not in keys(FormModel(table, table.grammar["craft"], given))
    table.run("set Rin rolls=table")
    assert {"dice", "total"} <= set(keys(FormModel(table, table.grammar["craft"], given)))


def test_an_arrow_finishes_a_half_typed_choice_and_never_replaces_a_half_typed_boost():
    model = open_form(new_table("aoe"), "skill")
    put(model, "pattern", "last")
    assert model.fields[keys(model).index("pattern")].stepped(1) == "last-stand"
    assert model.fields[keys(model).index("boost")].stepped(1) == "defence:3"
    put(model, "boost", "attack:2*{tie")
    assert model.fields[keys(model).index("boost")].stepped(-1) is None
