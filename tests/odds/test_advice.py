"""The options that `advise` lists."""

from tests.support.tables import demo_table


def test_each_advised_option_has_the_odds_of_its_words():
    table = demo_table()
    line = "attack Rin 鬼蜘蛛 force"
    options = table.run(f"advise {line}").result["options"]
    chances = [option["chance"] for option in options]
    assert chances == sorted(chances, key=lambda chance: -round(chance, 9))
    texts = {option["words"] for option in options}
    assert {"", "skill=Nova", "converge=1 kuze", "support=Mei:Cheer"} <= texts
    for option in options:
        assert table.run(f"odds {line} {option['words']}").result["chance"] == option["chance"]
        assert ("UP" in option["cost"]) == ("Nova" in option["words"])
