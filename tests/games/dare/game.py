"""To dare, roll 2D6 and add your nerve. Under 8 costs 1 HP."""

from aoe_tui import api

TARGET = 8


class Sheet(api.Stored):
    nerve: int = 0


class Dared(api.Event, frozen=True, tag="dare.made"):
    who: api.Who
    roll: api.Roll
    outcome: str

    players = api.PUBLIC_OUTCOME


def dare(ctx, command):
    who = ctx.who(command[api.WHO])
    if not api.actions.begin(ctx, who):
        return {"success": False}
    check = api.Check((api.Pool(2, 6),), (api.Term(who.sheet.nerve, "nerve"),))
    roll = ctx.roll(check, who)
    success = ctx.resolver.reaches(roll, TARGET)
    ctx.emit(Dared(who.ref, roll, "success" if success else "failure"))
    if not success:
        api.lose_hp(ctx, who, 1)
    api.actions.end(ctx, who)
    return {"success": success}


class Dare(api.Game):
    name = "dare"
    titles = {"en": "Dare"}
    sheet = Sheet
    fields = [api.sheet_field(api.Argument("nerve", api.NUMBER))]
    verbs = [api.Verb("dare", (api.WHO,), dare, rolls=True, odds_measure=api.SUCCESS_ODDS)]
    main_verb = "dare"
    rolls_initiative = False
