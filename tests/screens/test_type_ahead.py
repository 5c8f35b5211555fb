"""Which keys count as typed before a question was seen. Times are given, and never waited for."""

from time import monotonic

from aoe_tui.games.registry import GAMES
from aoe_tui.session.table import Table
from screens.type_ahead import CURSOR_QUERY, TypeAhead
from tests.support.tables import PROGRAM
from tests.support.terminal import Terminal


def asked(*, expects_reply=False):
    """Return a judge that has just been told of a question, and the time after that."""
    judge = TypeAhead()
    if expects_reply:
        judge.terminal_replied(monotonic())
    judge.question_asked(expects_reply=expects_reply)
    return judge, monotonic()


def is_blind(judge, time):
    judge.key_arrived(time)
    return judge.is_blind


def test_a_key_counts_once_there_was_time_to_look():
    judge, now = asked()
    assert is_blind(judge, now - 1)
    assert not is_blind(judge, now + 1)
    assert not is_blind(judge, now + 1.01)


def test_a_held_key_never_gets_through():
    judge, now = asked()
    assert all(is_blind(judge, now - 1 + repeat / 30) for repeat in range(300))


def test_the_rest_of_a_refused_command_is_blind():
    judge, now = asked()
    assert not is_blind(judge, now + 10)
    judge.key_refused()
    assert is_blind(judge, now + 11)
    assert not is_blind(judge, now + 12)


def test_keys_are_blind_for_as_long_as_the_link_holds_the_question_back():
    judge, now = asked(expects_reply=True)
    assert is_blind(judge, now + 2)
    judge.terminal_replied(now + 2.5)
    assert is_blind(judge, now + 2.6)
    assert not is_blind(judge, now + 4)
    judge.question_asked(expects_reply=True)
    assert is_blind(judge, now + 600)


def test_a_terminal_that_never_replies_is_not_waited_for():
    judge = TypeAhead()
    judge.question_asked(expects_reply=True)
    assert not is_blind(judge, monotonic() + 1)


def test_on_a_terminal_the_offer_is_followed_by_the_query_and_a_burst_spends_nothing(home):
    with home.open(home.create("Saga", GAMES["aoe"])) as campaign:
        table = Table(campaign)
        table.run("add Rin kind=ally evade=1")
        table.run("add Ogre kind=boss attack=3 hit=50")
        table.run("skill Rin Barrier when=hit protection=2 uses=1")
        table.run("fight")
        table.run("initiative totals=Ogre:99,Rin:1")
    with Terminal(PROGRAM, "play", "Saga") as terminal:
        terminal.until("To act: Ogre")
        terminal.until(lambda: CURSOR_QUERY.encode() in terminal.output)
        terminal.output = b""
        terminal.send("a\r\ra\r")
        terminal.until("while you were typing")
        terminal.until(lambda: CURSOR_QUERY.encode() in terminal.output)
    assert terminal.output.index(b"Barrier") < terminal.output.index(CURSOR_QUERY.encode())
    assert Table(home.read("Saga")).state.pending
