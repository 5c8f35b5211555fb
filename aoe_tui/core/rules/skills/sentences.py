"""Saying in plain sentences what a skill, an item or a status of the table's own will do."""

from collections.abc import Iterator, Mapping, Sequence

from aoe_tui.core.context import View
from aoe_tui.core.messages import Displayable, Message, label, message
from aoe_tui.core.model.abilities import Amount, NamedEffects, is_penalty
from aoe_tui.core.rules import statuses
from aoe_tui.core.rules.skills.guide import Occasion
from aoe_tui.core.rules.skills.phrases import HOLDER, Person, Phraser, stat_name

TARGET = Person(message("person.target"))
_ATTACKER = Person(message("person.attacker"))
_DEALER = Person(message("person.dealer"))
_OPPONENT = Person(message("person.opponent"))

_OTHER_AT = {
    "ally-hit": _ATTACKER,
    "hit": _ATTACKER,
    "evaded": _ATTACKER,
    "damaged": _DEALER,
    "down": _DEALER,
    "failed": _OPPONENT,
}
"""Who the other is at each moment, where that is not the target."""

_GROUPS = {
    "allies": Person(message("person.allies"), 2),
    "opponents": Person(message("person.opponents"), 2),
}


def describe_skill(view: View, ability: NamedEffects) -> Message:
    """Say what it does and when, then how often and at what cost. Its `text` is left out.

    The message has no words if the rules have nothing to say of it.
    """
    return message("list.sentences", items=skill_sentences(view, ability))


def skill_sentences(view: View, ability: NamedEffects) -> list[Message]:
    """Return the sentences of `describe_skill`, one by one."""
    return _Describer(view, ability).sentences()


def describe_with_text(view: View, ability: NamedEffects) -> Displayable:
    """Return `describe_skill`, and then its text. It is empty if it has neither."""
    parts: list[Displayable] = [*skill_sentences(view, ability)]
    if ability.text:
        parts.append(ability.text)
    return message("list.sentences", items=parts) if parts else ""


def status_effect(view: View, status: str) -> Displayable:
    """Say briefly what a status does. It is empty for one that was made up on the spot."""
    if status in view.game.statuses:
        return label("effect", status)
    for definition in view.state.definitions:
        if definition.name == status:
            return describe_with_text(view, definition)
    return ""


def phraser_for(view: View, ability: NamedEffects) -> Phraser:
    """Return what words its amounts and its condition, with the right name for its other."""
    if ability.when:
        return Phraser(view, _OTHER_AT.get(ability.when, TARGET))
    if ability.joins("evade") and ability.for_ == ("evade",):
        return Phraser(view, _ATTACKER)
    if ability.boost_stands and ability.on in _GROUPS:
        return Phraser(view, Person(message("person.receiver")))
    in_any_check = ability.boost_stands or (ability.always_on and ability.joins("evade"))
    return Phraser(view, _OPPONENT if in_any_check else TARGET)


class _Describer:
    """Makes the sentences on one skill."""

    def __init__(self, view: View, ability: NamedEffects) -> None:
        self._view = view
        self._ability = ability
        self._guide = view.game.skill_guide
        self._phraser = phraser_for(view, ability)
        self._stands = view.game.skill_guide.boost_stands(ability)

    def sentences(self) -> list[Message]:
        """Return all its sentences, in order."""
        doing = self._timed() if self._ability.when else self._untimed()
        return [*doing, *self._terms()]

    def _timed(self) -> Iterator[Message]:
        ability = self._ability
        lead = Message(f"lead.{ability.when}")
        if ability.for_:
            checks = [label("occasion", check) for check in ability.for_]
            lead = message("lead.failed-at", checks=checks)
        clauses = [*self._hit_clauses(), *self._effect_clauses("timed")]
        yield self._sentence(lead, clauses or [message("clause.reminder")])

    def _untimed(self) -> Iterator[Message]:
        """Yield what always holds, what it brings to a check, and what comes of each use."""
        if self._stands:
            yield self._standing()
        if self._guide.protection_stands(self._ability):
            yield self._own_protection()
        occasions = self._guide.occasions(self._ability)
        checks = [occasion.phrase for occasion in occasions if occasion.kind != "use"]
        own_clauses = self._guide.clauses(self._view, self._ability)
        roll_clauses = [*own_clauses, *self._hit_clauses()] if checks else []
        if roll_clauses:
            yield self._sentence(message("lead.in", checks=checks), roll_clauses)
        for kind in ("attack", "check", "use"):
            alike = [occasion for occasion in occasions if occasion.kind == kind]
            clauses: list[Displayable] = [*self._effect_clauses(kind)]
            if not checks:
                clauses = [*own_clauses, *self._hit_clauses(), *clauses]
            if not (alike and clauses):
                continue
            if roll_clauses and kind != "use":
                yield message("sentence.plain", lead=label("lead.then", kind), does=_all(clauses))
            else:
                yield self._sentence(_lead(kind, alike), clauses)

    def _standing(self) -> Message:
        ability = self._ability
        who = _GROUPS.get(ability.on or "", HOLDER)
        changes = self._changes(ability.boost)
        if ability.if_:
            condition = self._phraser.condition(ability.if_)
            return message("sentence.while", condition=condition, who=who.name, changes=changes)
        if who is HOLDER:
            return message("sentence.always", changes=changes)
        return message("sentence.aura", who=who.name, changes=changes)

    def _own_protection(self) -> Message:
        phraser = Phraser(self._view, _ATTACKER)
        changes = phraser.change(message("phrase.protection"), self._ability.protection)
        if not self._ability.if_:
            return message("sentence.always", changes=changes)
        condition = phraser.condition(self._ability.if_)
        return message("sentence.while", condition=condition, who=HOLDER.name, changes=changes)

    def _sentence(self, lead: Displayable, clauses: Sequence[Displayable]) -> Message:
        if not self._ability.if_:
            return message("sentence.plain", lead=lead, does=_all(clauses))
        condition = self._phraser.condition(self._ability.if_)
        return message("sentence.if", lead=lead, condition=condition, does=_all(clauses))

    def _hit_clauses(self) -> Iterator[Message]:
        """Yield what it does to a hit or to a roll."""
        ability = self._ability
        change = self._phraser.change
        if ability.hits > 1:
            yield message("clause.hits", count=ability.hits)
        if ability.cover:
            yield message("clause.cover")
        if ability.reroll:
            yield message("clause.reroll")
        if ability.power:
            yield message("clause.power", change=change(message("phrase.power"), ability.power))
        if ability.pierce:
            yield message("clause.pierce")
        if ability.protection and not self._guide.protection_stands(ability):
            who = self._protected()
            protection = change(message("phrase.protection"), ability.protection)
            yield message("clause.protection", who=who.name, n=who.number, change=protection)

    def _protected(self) -> Person:
        """Return who takes the hit whose protection it changes."""
        ability = self._ability
        if ability.when == "ally-hit":
            return HOLDER if ability.cover else Person(message("person.ally"))
        if ability.when:
            return TARGET if ability.when == "hitting" else HOLDER
        only_attacks = ability.joins("attack") and not ability.joins("evade")
        return TARGET if only_attacks else HOLDER

    def _receiver(self, kind: str, effect: str) -> Person:
        """Return who gets an effect on this kind of occasion, as `effects` hands them out."""
        on = self._ability.on
        other = self._phraser.other
        if on:
            return _GROUPS.get(on) or (HOLDER if on == "self" else other)
        if kind == "timed" or effect == "release":
            return HOLDER
        if kind == "use":
            return TARGET
        if kind == "attack":
            return HOLDER if effect in ("heal", "bonus") else other
        return other if effect == "deals" else HOLDER

    def _effect_clauses(self, kind: str) -> Iterator[Message]:
        """Yield what it does to anyone, in the order in which that happens."""
        ability = self._ability

        def clause(name: str, effect: str, what: Displayable) -> Message:
            who = self._receiver(kind, effect)
            return Message(f"clause.{name}", {"who": who.name, "n": who.number, "what": what})

        if ability.becomes:
            yield message("clause.becomes", entry=ability.becomes)
        if ability.summon:
            yield message("clause.summon", entry=ability.summon)
        if ability.heal:
            yield clause("heal", "heal", self._phraser.points(ability.heal, "hp"))
        if ability.deals:
            yield clause("deals", "deals", self._phraser.points(ability.deals, "damage"))
        if ability.cures:
            cured = [message("count.name", status=status) for status in ability.cures]
            yield clause("cures", "cures", message("phrase.each", parts=cured))
        for effect, boost in self._given_boosts(kind):
            yield clause("boost", effect, self._lasting(self._changes(boost)))
        if ability.gives:
            given = [self._status(status, count) for status, count in ability.gives.items()]
            yield clause("gives", "gives", message("phrase.each", parts=given))
        if ability.release:
            yield clause(*self._release())

    def _given_boosts(self, kind: str) -> list[tuple[str, Mapping[str, Amount]]]:
        """Return the boosts that it gives. An attack's penalties and bonuses go different ways."""
        boost = self._ability.boost
        if not boost or self._stands:
            return []
        if kind != "attack" or self._ability.on:
            return [("bonus", boost)]
        penalties = {stat: amount for stat, amount in boost.items() if is_penalty(amount)}
        bonuses = {stat: amount for stat, amount in boost.items() if not is_penalty(amount)}
        groups = {"penalty": penalties, "bonus": bonuses}
        return [(effect, group) for effect, group in groups.items() if group]

    def _changes(self, boost: Mapping[str, Amount]) -> Message:
        changes = [self._phraser.change(stat_name(stat), amount) for stat, amount in boost.items()]
        return message("phrase.each", parts=changes)

    def _lasting(self, changes: Message) -> Message:
        if self._ability.turns:
            return message("phrase.for-turns", what=changes, turns=self._ability.turns)
        return message("phrase.for-fight", what=changes)

    def _status(self, status: str, count: int | None) -> Displayable:
        name = message("count.name", status=status)
        if count is None:
            return name
        if statuses.is_wound(self._view, status):
            return message("count.status", status=name, count=count)
        return message("phrase.status-for", status=name, turns=count)

    def _release(self) -> tuple[str, str, Displayable]:
        """Return the clause, the effect and the amount of a change to the release total."""
        release = self._ability.release
        size = str(release).removeprefix("-")
        if is_penalty(release) and "+" not in size and "-" not in size:
            return "release-down", "release", self._phraser.amount(size)
        return "release-up", "release", self._phraser.amount(release)

    def _terms(self) -> Iterator[Message]:
        """Yield whether it fires or is offered, how often, and at what cost."""
        ability = self._ability
        manner = "chosen"
        if ability.when and not ability.is_reminder:
            manner = "fires" if ability.passive else "offered"
        if ability.uses is not None:
            times = message("manner.times", count=ability.uses)
            if ability.uses <= 2:
                times = label("manner", "once" if ability.uses == 1 else "twice")
            yield Message(f"manner.{manner}-limited", {"times": times, "per": ability.per})
        elif manner != "chosen":
            yield label("manner", manner)
        if costs := self._guide.costs(ability):
            yield message("manner.costs", costs=costs)


def _lead(kind: str, occasions: Sequence[Occasion]) -> Displayable:
    """Return the opening of a sentence on what comes of a hit, a success or a use."""
    phrases = [occasion.phrase for occasion in occasions]
    if kind == "attack":
        return message("lead.attack")
    if kind == "check":
        return message("lead.check", checks=phrases)
    return phrases[0]


def _all(clauses: Sequence[Displayable]) -> Displayable:
    """Join clauses as in "a, b and c"."""
    *earlier, last = clauses
    return message("sentence.and", earlier=earlier, last=last) if earlier else last
