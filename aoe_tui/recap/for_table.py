"""The part of a recap that can be read out. It is made from the players' projection alone."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from msgspec.structs import replace

from aoe_tui.core.events.base import Event
from aoe_tui.core.events.fight import (
    FightEnded,
    FighterJoined,
    FightOpened,
    FightOpenedWithoutFoes,
    FightResumed,
    FightWon,
    Fled,
    RoundStarted,
)
from aoe_tui.core.events.health import ConditionChanged
from aoe_tui.core.events.session import NoteMade
from aoe_tui.core.events.story import Received, Said, SceneCast, SceneOpened
from aoe_tui.core.game import Game
from aoe_tui.core.messages import Message, message
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.who import Who
from aoe_tui.players.projection import Projection
from aoe_tui.recap.lines import brief, latest
from aoe_tui.recap.span import Span
from aoe_tui.session.history import MemoryStore, Store


def table_lines(store: Store, span: Span) -> list[Message]:
    """Return what the whole table knows of a session."""
    projection = Projection(store)
    log = projection.log(summaries=False)
    items = list(takewhile(lambda item: item.entry.session >= span.session, log))
    events = [event for item in reversed(items) for event in item.entry.events]
    notes = [event.text for event in events if isinstance(event, NoteMade)]
    return [
        *_scenes(events),
        *_people(events),
        *_handouts_and_clues(events),
        *(fight.message() for fight in _fights(events)),
        *_falls(events),
        *_gains(store, span, projection),
        *(event.message() for event in events if event.is_recalled),
        *latest([message("recap.note", text=brief(text)) for text in notes]),
    ]


def _scenes(events: list[Event]) -> Iterator[Message]:
    titles = [event.title for event in events if isinstance(event, SceneOpened)]
    if titles:
        yield message("recap.scenes", titles=list(dict.fromkeys(titles)))


def _people(events: list[Event]) -> Iterator[Message]:
    """Name those outside the party who were introduced, were in a scene, or spoke."""
    names = []
    for event in events:
        if isinstance(event, Received) and event.kind == "npc":
            names.append(event.title)
        elif isinstance(event, SceneCast):
            names += [who.name for who in event.people if who.seen == "foe"]
        elif isinstance(event, Said) and event.who.seen == "foe":
            names.append(event.who.name)
    if names:
        yield message("recap.met", names=list(dict.fromkeys(names)))


def _handouts_and_clues(events: list[Event]) -> Iterator[Message]:
    """Name the handouts, which the players keep, and repeat each clue's depths."""
    received = dict.fromkeys(event for event in events if isinstance(event, Received))
    handouts = [event.title for event in received if event.kind == "handout"]
    if handouts:
        yield message("recap.handouts", titles=list(dict.fromkeys(handouts)))
    clues: dict[str, list[Message]] = {}
    for event in received:
        if event.kind == "clue":
            clues.setdefault(event.title, []).append(brief(event.text))
    for title, depths in clues.items():
        yield message("recap.clue", title=title, depths=depths)


@dataclass
class _Fight:
    foes: dict[int, Who] = field(default_factory=dict)
    rounds: int = 0
    ending: str = "on"
    has_party_fled: bool = False

    def message(self) -> Message:
        is_escape = self.has_party_fled and self.ending in ("foes", "over")
        ending = message(f"recap-fight.{'fled' if is_escape else self.ending}")
        if self.rounds:
            ending = message("recap.in-round", ending=ending, round=self.rounds)
        if not self.foes:
            return message("recap.fight", ending=ending)
        return message("recap.fight-with", foes=list(self.foes.values()), ending=ending)


def _fights(events: list[Event]) -> list[_Fight]:
    """Return each fight. The players see no opening of one whose foes are all hidden."""
    fights: list[_Fight] = []
    for event in events:
        opens = isinstance(event, FightOpened | FightOpenedWithoutFoes)
        shows_one = isinstance(event, FighterJoined | RoundStarted | FightWon | FightEnded)
        is_on = bool(fights) and fights[-1].ending == "on"
        if opens or (shows_one and not is_on):
            fights.append(_Fight())
        if fights:
            _follow(fights[-1], event)
    return fights


def _follow(fight: _Fight, event: Event) -> None:
    match event:
        case FightOpened():
            fight.foes = {who.id: who for who in event.foes}
        case FighterJoined() if event.who.seen == "foe":
            fight.foes[event.who.id] = event.who
        case RoundStarted():
            fight.rounds = event.round
        case Fled() if fight.ending == "on":
            fight.has_party_fled |= any(who.seen == "party" for who in event.who)
        case FightWon():
            fight.ending = event.side
        case FightEnded():
            fight.ending = "over"
        case FightResumed():
            fight.ending = "on"


def _falls(events: list[Event]) -> Iterator[Message]:
    """Say how each of the party ended up whose condition changed."""
    last: dict[int, ConditionChanged] = {}
    fallen = set()
    for event in events:
        if isinstance(event, ConditionChanged) and event.who.seen == "party":
            last[event.who.id] = event
            if event.state != "up":
                fallen.add(event.who.id)
    for number, event in last.items():
        if event.state == "up" and number in fallen:
            yield message("recap.fell-and-rose", who=event.who)
        else:
            yield event.message()


def _gains(store: Store, span: Span, now: Projection) -> Iterator[Message]:
    """Compare the party's sheets, as the players know them, with those when play began."""
    then = Projection(MemoryStore(replace(store.head, state=span.start)))
    game = now.view.game
    for number in map(int, store.head.state["characters"]):
        before = then.known(number)
        after = now.known(number)
        if not (before and after and before.side == after.side == "party"):
            continue
        if growth := list(_growth(game, before, after)):
            yield message("recap.grew", who=after, changes=growth)
        if names := list(_new_things(game, before, after)):
            yield message("recap.gained", who=after, names=names)


def _growth(game: Game, before: Character, after: Character) -> Iterator[Message]:
    if after.max_hp > before.max_hp:
        yield message("recap.max-hp", was=before.max_hp, now=after.max_hp)
    former_values = game.lasting_values(before)
    for name, value in game.lasting_values(after):
        was = next((old for old_name, old in former_values if old_name == name), value)
        if value > was:
            yield message("recap.rose", name=name, was=was, now=value)


def _new_things(game: Game, before: Character, after: Character) -> Iterator[str]:
    for collection in game.collections:
        for thing in collection.of(after):
            if collection.called(before, thing.name) is None:
                yield thing.name
