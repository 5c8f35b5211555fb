"""What the forms of `use`, `fight` and `remove` start with."""

from aoe_tui.forms.model import FormModel
from tests.support.tables import table_with


def fields_of(form, key):
    return [field for field in form.fields if field.argument.key == key]


def test_the_targets_of_use_follow_what_is_chosen():
    table = table_with(
        "add Mira kind=ally",
        "add Ghoul kind=enemy count=2",
        "item Mira Stim heal=4",
        "item Mira Flashbang area gives=blind:1",
        "damage Mira 2",
    )
    form = FormModel(table, table.grammar["use"], {"who": "Mira"})
    assert fields_of(form, "targets")[0].text == "Mira"
    form.put(fields_of(form, "what")[0], "Flashbang")
    assert fields_of(form, "targets")[0].text == "Ghoul1,Ghoul2"


def test_a_beaten_boss_is_listed_for_the_next_fight_but_not_ticked():
    table = table_with(
        "add Mira kind=ally",
        "add Ogre kind=boss",
        "fight",
        "damage Ogre 99",
        "session next",
        "add Imp kind=enemy",
    )
    form = FormModel(table, table.grammar["fight"], {})
    ticks = {field.part.text: field.text for field in fields_of(form, "members")}
    assert ticks == {"Mira": "yes", "Ogre": "no", "Imp": "yes"}


def test_remove_offers_dead_once_someone_is():
    table = table_with("add Ghoul kind=enemy count=2")

    def choices():
        form = FormModel(table, table.grammar["remove"], {})
        return [choice.text for choice in form.fields[0].choices]

    assert choices() == ["Ghoul1", "Ghoul2"]
    table.run("damage Ghoul1 99")
    assert choices() == ["dead", "Ghoul1", "Ghoul2"]
