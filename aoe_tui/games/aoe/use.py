"""`use`: a skill or an item that is no attack and joins no check."""

from aoe_tui.core import effects
from aoe_tui.core.character import other
from aoe_tui.core.fight import actions
from aoe_tui.core.grammar.common import WHO, listed, naming
from aoe_tui.core.grammar.kinds import NAME, NAMES
from aoe_tui.core.grammar.words import Choice, Command, Offer, Result, Verb, Word
from aoe_tui.core.harm import require_alive
from aoe_tui.core.names import find
from aoe_tui.core.phrase import Refusal
from aoe_tui.core.play import Play, View
from aoe_tui.games.aoe import costs
from aoe_tui.games.aoe.sheet import Actor, Item, Sheet, Skill
from aoe_tui.games.aoe.traits import summary


def usable(who: Actor) -> list[Skill | Item]:
    """What is worth offering: skills of their own timing, and items that do something."""
    skills = [skill for skill in who.sheet.skills if _stands_alone(skill)]
    items = [item for item in who.sheet.items if item.count and not (item.weapon or item.equipped)]
    doing = [each for each in items if each.heal or each.gives or each.cures or each.boost or each.text]
    return [*skills, *doing]


def _stands_alone(skill: Skill) -> bool:
    acts = skill.heal or skill.gives or skill.cures or skill.boost
    timed = not skill.for_ or {"prep", "action", "free"} & set(skill.for_)
    return not skill.passive and bool(timed or (skill.support and acts))


def _ability(who: Actor, name: str) -> Skill | Item:
    owned: list[Skill | Item] = [*who.sheet.skills, *who.sheet.items]
    return find(name, ((each.name, each) for each in owned), "ability")


def _offer_ability(view: View[Sheet], command: Command) -> Offer:
    choices = [Choice(each.name, summary(view.game, each)) for each in usable(view.who(command[WHO]))]
    return Offer(choices[0].text if choices else None, choices, asks=True)


def _offer_targets(view: View[Sheet], command: Command) -> Offer:
    who = view.who(command[WHO])
    there = [
        each for each in view.state.present(who.side) + view.state.present(other(who.side)) if not each.gone
    ]
    return Offer((who.name,), [*naming(there), Choice("party"), Choice("foes")])


ABILITY = Word("what", NAME, "slot", required=True, topic="ability", offer=_offer_ability)
TARGETS = Word("targets", NAMES, "slot", topic="use-targets", offer=_offer_targets)


def _takes_action(p: Play[Sheet], who: Actor, ability: Skill | Item) -> bool:
    fight = p.state.running
    if isinstance(ability, Skill):
        if ability.passive:
            raise Refusal("skill.passive", skill=ability.name)
        if not (_stands_alone(ability) or ability.support):
            raise Refusal("skill.joins-check", skill=ability.name, purposes=ability.for_)
    elif not ability.awake:
        raise Refusal("item.dormant", item=ability.name, rank=ability.dormant or "")
    elif not ability.count:
        raise Refusal("item.none-left", who=who, item=ability.name)
    if "free" in ability.for_ or ("prep" in ability.for_ and (not fight or fight.phase == "prep")):
        return False
    if "prep" in ability.for_ and "action" not in ability.for_:
        p.object("skill.prep-only", skill=ability.name)
        return False
    return not ability.support if isinstance(ability, Skill) else who.up


def _use(p: Play[Sheet], command: Command) -> Result:
    who = p.who(command[WHO])
    ability = _ability(who, command[ABILITY])
    targets = p.several(command[TARGETS]) if command.get(TARGETS) else [who]
    for each in (who, *targets):
        require_alive(each)
        actions.require_present(p, each)
    takes_action = _takes_action(p, who, ability)
    if ability.for_ == ("prep",) and isinstance(ability, Skill) and not (who.up or ability.support):
        raise Refusal("who.down", who=who)
    slot = actions.begin(p, who) if takes_action else None
    if slot or not takes_action:
        p.emit("use.made", who=who, name=ability.name, targets=targets)
        costs.pay(p, who, ability, slot)
        if ability.text:
            p.emit("use.text", who=who, text=ability.text)
        for target in targets:
            effects.apply(p, ability, target)
    if slot:
        actions.end(p, who)
    return listed([{"target": target.name, "hp": target.hp} for target in targets])


USE = Verb("use", (WHO, ABILITY, TARGETS), _use)
