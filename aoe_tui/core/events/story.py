"""The events of the story: scenes, what is read and handed over, speech, and scenarios."""

from typing import Literal

from aoe_tui.core.events.base import (
    HIDDEN,
    PARTY_ONLY,
    PARTY_OUTCOME,
    PUBLIC_OUTCOME,
    Event,
    Retelling,
    Visibility,
)
from aoe_tui.core.messages import Message, message
from aoe_tui.core.model.who import Who


class SceneOpened(Event, frozen=True, tag="scene.opens"):
    """A scene with a title opened."""

    title: str

    players = PARTY_OUTCOME
    emphasis = "milestone"

    @property
    def scene_title(self) -> str:
        return self.title


class UntitledSceneOpened(Event, frozen=True, tag="scene.untitled"):
    """A scene with no title opened."""

    players = PARTY_OUTCOME

    @property
    def scene_title(self) -> str:
        return ""


class SceneCast(Event, frozen=True, tag="scene.cast"):
    """These characters are in the scene that has just opened."""

    people: list[Who]

    players = PARTY_ONLY


class SceneClosed(Event, frozen=True, tag="scene.closes"):
    """The scene closed."""

    players = PARTY_OUTCOME


class SceneSkipped(Event, frozen=True, tag="scene.skipped"):
    """The GM chose to leave a prepared scene out."""

    title: str

    players = HIDDEN


class ReadAloud(Event, frozen=True, tag="story.aloud"):
    """A passage of the scenario was read to the table."""

    text: str

    players = PARTY_OUTCOME


class Said(Event, frozen=True, tag="story.said"):
    """Someone spoke."""

    who: Who
    text: str

    players = PUBLIC_OUTCOME


class Received(Retelling, frozen=True, tag="story.given"):
    """A handout, a clue or an introduction as players see it, without who else has it."""

    kind: Literal["handout", "clue", "npc"]
    title: str
    text: str


class ReceivedInPrivate(Received, frozen=True, tag="passage.received"):
    """What was given in private as one of its receivers sees it, who is the only one in `to`."""

    to: list[Who]


class Given(Event, frozen=True, tag="story.given"):
    """A handout or one depth of a clue was given, or an NPC was introduced."""

    kind: Literal["handout", "clue", "npc"]
    title: str
    text: str
    to: list[Who]
    """Those who alone got it, or nobody if the whole table did."""
    npc: int | None = None
    """The id of whom it introduces. Players lose the introduction if that one is hidden later."""

    players = Visibility(party=Received, outcome=Received)

    @property
    def audience(self) -> list[int]:
        return [who.id for who in self.to]

    def message(self) -> Message:
        if not self.to:
            return message("story.given", kind=self.kind, title=self.title, text=self.text)
        return message(
            "story.given-to", kind=self.kind, title=self.title, text=self.text, to=self.to
        )


class NothingNew(Event, frozen=True, tag="story.nothing-new"):
    """All that was to be shared had been shared already."""

    title: str

    players = HIDDEN


class ScenarioSaved(Event, frozen=True, tag="scenario.saved"):
    """A scenario was imported or edited, and is the one being played."""

    title: str
    scenes: int
    marks: int

    players = HIDDEN
    is_bookkeeping = True


class ScenarioPrepared(Event, frozen=True, tag="scenario.prepared"):
    """A scenario put these people, entries, encounters, tables and statuses in the campaign."""

    names: list[str]

    players = HIDDEN
    is_bookkeeping = True


class ScenarioRetired(Event, frozen=True, tag="scenario.retired"):
    """These were made by an earlier version of a scenario, which no longer has them."""

    names: list[str]

    players = HIDDEN
    is_bookkeeping = True


class HandChangeUndone(Event, frozen=True, tag="scenario.undone"):
    """Importing a scenario again replaced something that the GM had changed since."""

    name: str
    lines: list[str]
    """The commands that would make those changes again."""

    players = HIDDEN
    emphasis = "alert"


class ScenarioChosen(Event, frozen=True, tag="scenario.chosen"):
    """Another of the campaign's scenarios is now the one being played."""

    title: str

    players = HIDDEN
    is_bookkeeping = True


class ScenarioDropped(Event, frozen=True, tag="scenario.dropped"):
    """A scenario was dropped. What it prepared stays."""

    title: str

    players = HIDDEN
    is_bookkeeping = True


class Whispered(Event, frozen=True, tag="story.whispered"):
    """The GM told one player something that the others do not get."""

    who: Who
    text: str

    players = PARTY_OUTCOME

    @property
    def audience(self) -> list[int]:
        return [self.who.id]
