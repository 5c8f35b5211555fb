"""Two tables that differ by one secret action, and are then given the same lines and dice."""

import re
from random import Random

from msgspec.structs import asdict, replace

from aoe_tui.core.events.health import StartingHp
from aoe_tui.core.events.skills import OfferDeclined, OfferMade, Transformed
from aoe_tui.core.events.story import Given, SceneCast
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.roll import Roll
from aoe_tui.core.model.who import Who
from aoe_tui.core.stored import to_json
from aoe_tui.logs.formats import FORMATS, export_log
from aoe_tui.players.projection import Projection
from aoe_tui.players.view import build_players_view
from aoe_tui.players.viewer import TABLE, Viewer
from aoe_tui.session.history import newest_first
from tests.support.tables import copy_of

OUTCOME_FIELDS = {
    "outcome", "outcomes", "degree", "defence", "tier", "rank",  # verdicts
    "damage", "amount", "total",  # totals
    "state", "side", "round", "order", "session",  # where that leaves things
}  # fmt: skip
"""The fields of an event, besides people and totals of rolls, that a secret may change."""

NOT_IN_ROLLS = {"name": "", "tonight": ""}


def played(table, line, seed):
    """Return a copy of a table after a line, or None if the line is refused."""
    after = copy_of(table, seed)
    try:
        after.run(line)
    except Refusal:
        return None
    return after


class TwoWorlds:
    """The plain world has a secret note in place of the secret, to keep the numbers level."""

    def __init__(self, secret_world, plain_world):
        self.secret = secret_world
        self.plain = plain_world
        self.lines = []
        self.check_same()

    @classmethod
    def split(cls, table, secret_line):
        """Return the two worlds, or None if the line is no secret action there."""
        with_secret = played(table, secret_line, seed=0)
        if with_secret is None or with_secret.store.head.count == table.store.head.count:
            return None
        plain = played(table, "secret note nothing", seed=0)
        worlds = cls(with_secret, plain)
        while with_secret.state.pending:
            with_secret.run("decline auto")
            plain.run("secret note nothing")
            worlds.check_same()
        worlds.lines.append(secret_line)
        return worlds

    def play(self, line):
        """Play a line in both worlds, and check what each viewer gets. Return whether it stands.

        If the secret changes how the line comes out, only that may differ. The line is then taken
        back, so that the worlds can still be compared.
        """
        if self._edits_the_secret(line):
            return False
        seed = Random(len(self.lines)).random()
        secret = played(self.secret, line, seed)
        plain = played(self.plain, line, seed)
        self.lines.append(line)
        if secret is None:
            return False
        if plain is None or not self._comes_out_alike(secret, plain, results_of):
            plain = plain or played(self.plain, self._forced_in_plain(line), seed) or self.plain
            if secret.state.pending or plain.state.pending:
                secret, plain = self._check_offers_declined(secret, plain)
            self._check_outcomes_only(secret, plain)
            self.lines[-1] += "  (taken back)"
            return False
        self.secret = secret
        self.plain = plain
        self.check_same()
        return True

    def check_same(self):
        """Assert that the table and a PC's player get the same state, log and screen in both."""
        pcs = [who.id for who in self.plain.state.roster if who.kind == "pc"]
        for viewer in [TABLE, *map(Viewer, pcs[:1])]:
            if viewer.pc is None or viewer.pc in self.secret.state.ids & self._oldest_ids():
                assert all_for(self.secret, viewer) == all_for(self.plain, viewer), self.lines

    def check_same_files(self):
        """Assert that each format of the players' log is the same in both, but for the clock."""
        for form in FORMATS:
            secret, plain = (
                export_log(world, "Saga", form, "all", players=True)
                for world in (self.secret, self.plain)
            )
            assert without_times(secret) == without_times(plain), self.lines

    def _edits_the_secret(self, line):
        """Return whether a line edits the secret skill, item or extra, which stays a secret."""
        secret = self.lines[0].split()[1:4]
        if secret[0] == "define":
            return " ".join(secret[:2]) in line
        return secret[0] in ("skill", "item", "extra") and " ".join(secret) in line

    def _forced_in_plain(self, line):
        """Return a line with `force`, and with the plain world's name for anyone renamed."""
        plain = self.plain.state.characters
        names = {who.name: plain.get(who.id, who).name for who in self.secret.state.roster}
        return re.sub(r"[^ =:,]+", lambda word: names.get(word[0], word[0]), line) + " force"

    def _oldest_ids(self):
        """Return the ids that mean the same person in both worlds."""
        if self.secret.state.next_id == self.plain.state.next_id:
            return self.plain.state.ids
        return set()

    def _comes_out_alike(self, secret, plain, results):
        """Return whether the GM's totals and outcomes are the same in both worlds."""
        if results(secret) != results(plain):
            return False
        for part in ("running", "attack"):
            if bool(getattr(secret.state, part)) != bool(getattr(plain.state, part)):
                return False
        if members_of(secret) != members_of(plain) or casts_of(secret) != casts_of(plain):
            return False
        if forms_of(secret) != forms_of(plain) or arrivals_of(secret) != arrivals_of(plain):
            return False
        changed = changes_of(self.secret, secret) | changes_of(self.plain, plain)
        if "fight" in changes_of(self.secret, secret) ^ changes_of(self.plain, plain):
            return False  # The fight moves on in one world only.
        if any(key[1] == "condition" for key in changed):
            changed.add("fight")  # A fall shows how the fight really stands.
        return all(course_of(secret).get(key) == course_of(plain).get(key) for key in changed)

    def _has_a_secret_about(self, event):
        """Return whether the secret is on the sheet of one of the party whom an event is about.

        If it is not, it only changed what happens, and their own values are theirs to see.
        """
        for subject in event.subjects:
            plain = self.plain.called(subject.name)
            if subject.seen == "party" and plain:
                real = self.secret.called(subject.name) or self.secret.state.characters.get(
                    plain.id
                )
                if real is None or flat(real) | NOT_IN_ROLLS != flat(plain) | NOT_IN_ROLLS:
                    return True
        return False

    def _check_offers_declined(self, secret, plain):
        """Return both worlds with every offer declined. One that a secret made leaves no trace.

        That holds of the events and the state. Its stop does part an entry of the log in two.
        """
        if plain is self.plain:
            plain = copy_of(plain, 0)
        for world in (secret, plain):
            while world.state.pending:
                world.run("decline auto")
        if self._comes_out_alike(secret, plain, deeds_of):
            assert all_for(secret, TABLE)[0] == all_for(plain, TABLE)[0], self.lines
            assert oldest_first(secret) == oldest_first(plain), self.lines
        return secret, plain

    def _check_outcomes_only(self, secret, plain):
        """Assert that a line which the secret changed tells nothing but how it came out."""
        known = {renumbered(event) for event in events_of(self.plain) + events_of(plain)}
        for event in events_of(secret):
            if renumbered(event) not in known and self._has_a_secret_about(event):
                for name, value in asdict(event).items():
                    assert is_outcome(event, name, value, plain, self.lines), (event, self.lines)
        as_known = party_of(self.plain), party_of(plain)
        for name, sheet in party_of(secret).items():
            for key, value in sheet.items():
                if all(value != party.get(name, sheet).get(key) for party in as_known):
                    was, now = (real_value(world, name, key) for world in (self.secret, secret))
                    assert was != now, (name, key, value, self.lines)


def all_for(table, viewer):
    projection = Projection(table.store, viewer)
    log = [replace(item.entry, time="") for item in projection.log()]
    screen = build_players_view(projection)
    return to_json(projection.view.state.saved()), log, screen.sides, screen.calls, screen.sheets


def without_times(text):
    return re.sub(r"\d\d:\d\d(:\d\d)?", "", text)


def events_of(table):
    return [event for item in Projection(table.store).log() for event in item.entry.events]


def oldest_first(table):
    """Return the events that the table reads, but for those of offers."""
    entries = [item.entry for item in Projection(table.store).log()][::-1]
    events = [event for entry in entries for event in entry.events]
    # An entry that has nothing but the HP for a chart is not shown.
    return without_offers(event for event in events if not isinstance(event, StartingHp))


def deeds_of(table):
    """Return the GM's events of the open actions, but for those of offers."""
    entries = [item.entry for item in newest_first(table.store) if item.stands][::-1]
    return without_offers(event for entry in entries if not entry.secret for event in entry.events)


def without_offers(events):
    return [event for event in events if not isinstance(event, OfferMade | OfferDeclined)]


def renumbered(event):
    return re.sub(r"id=\d+", "", repr(event))


def results_of(table):
    """Return the totals and verdicts of each action that the players can have seen."""
    results = []
    for item in newest_first(table.store):
        if item.stands and not item.entry.secret:
            rolls = [value for event in item.entry.events for value in asdict(event).values()]
            totals = [roll.total for roll in rolls if isinstance(roll, Roll)]
            orders = [getattr(event, "order", None) for event in item.entry.events]
            results.append(
                (totals, [order for order in orders if order], without_names(item.entry.result))
            )
    return results


def without_names(value):
    if isinstance(value, dict):
        return {key: without_names(item) for key, item in value.items() if key != "target"}
    if isinstance(value, list):
        return [without_names(item) for item in value]
    return value


def course_of(table):
    """Return how things stand, as far as that is an outcome: the fight, and who is hurt or down."""
    state = table.store.head.state
    course = {"fight": state["fight"], "attack": state["attack"]}
    for number, who in state["characters"].items():
        for key in ("hp", "condition", "mark"):
            course[number, key] = who[key]
        if who["kind"] not in ("pc", "ally"):
            course[number, "hp"] = (who["hp"], who["max_hp"])
    return course


def members_of(table):
    """Return how many of the party are in the fight that is on, which decides who is present."""
    return len(table.state.present("party")) if table.state.running else None


def casts_of(table):
    """Return how many were in each open scene. A PC who was added in secret appears with one."""
    return [len(event.people) for event in deeds_of(table) if isinstance(event, SceneCast)]


def forms_of(table):
    """Return the names of those who have openly changed form. A new form shows its true name."""
    changed = {event.who.id for event in deeds_of(table) if isinstance(event, Transformed)}
    return [who.known_as or who.name for who in table.state.roster if who.id in changed]


def arrivals_of(table):
    """Return for each open introduction whether its NPC is on the roster, and so came into view."""
    roster = {who.id for who in table.state.roster}
    given = [event for event in deeds_of(table) if isinstance(event, Given)]
    return [event.npc in roster for event in given if event.kind == "npc"]


def changes_of(before, after):
    old, new = course_of(before), course_of(after)
    return {key for key in old.keys() & new.keys() if old[key] != new[key]}


def is_outcome(event, name, value, plain, lines):
    """Return whether a field tells only an outcome, or what the plain world would tell too."""
    if isinstance(value, Who | list) and name not in ("means", "terms", "cells", "costs"):
        return True
    if isinstance(value, Roll) and not (value.dice or value.terms or value.steps):
        return True
    if name in OUTCOME_FIELDS or (name == "hp" and event.tag().startswith("hp.")):
        return True
    if isinstance(value, str) and value in lines[-1]:
        return True
    if value is None:
        return True
    if name == "means":
        held = [held.ability.name for who in plain.state.roster for held in plain.held_by(who)]
        return set(value) <= set(held)
    if name == "most":
        return value in [who.max_hp for who in plain.state.roster]
    return name in ("purpose", "value") and event.tag() in ("check.made", "craft.made")


def party_of(table):
    """Return each value that the table knows of the party, by name."""
    state = Projection(table.store).view.state
    return {who.name: flat(who) for who in state.roster if who.side == "party"}


def flat(who):
    values = to_json(who)
    values |= values.pop("sheet")
    return {
        key: re.sub(r"'id': \d+", "", repr(value))
        for key, value in values.items()
        if key not in ("id", "met")
    }


def real_value(table, name, key):
    who = table.called(name)
    return flat(who)[key] if who else object()
