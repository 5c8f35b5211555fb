"""The flavour that growth points can buy: hair, height, age, a title and sex (3.14-9-2)."""

from math import ceil

from aoe_tui.api import AMOUNT, AS_TYPED, NAME, TEXT, Argument, Command, Message, Number, message
from aoe_tui.games.aoe.character.sheet import Actor

HAIR_PRICE = 1
HEIGHT_PRICE = 2
HEIGHT_STEP_CM = 5
"""How much height one `HEIGHT_PRICE` buys."""
YEAR_PRICE = 4
TITLE_PRICE = 6
SEX_PRICE = 10

HAIR = Argument("hair", TEXT, topic="gain-hair", seat=AS_TYPED)
HEIGHT = Argument("height", Number(-500, 500), topic="gain-height", seat=AS_TYPED)
AGE = Argument("age", Number(-100, 100), topic="gain-age", new_row=True, seat=AS_TYPED)
TITLE = Argument("title", TEXT, topic="gain-title", seat=AS_TYPED)
SEX = Argument("sex", NAME, topic="gain-sex", seat=AS_TYPED)
ARGUMENTS = (HAIR, HEIGHT, AGE, TITLE, SEX)


def cost(command: Command) -> int:
    """Return the points that the flavour in a `spend` command costs."""
    height_steps = ceil(abs(command.get(HEIGHT, 0)) / HEIGHT_STEP_CM)
    years = abs(command.get(AGE, 0))
    points = height_steps * HEIGHT_PRICE + years * YEAR_PRICE
    if HAIR in command:
        points += HAIR_PRICE
    if TITLE in command:
        points += TITLE_PRICE
    if SEX in command:
        points += SEX_PRICE
    return points


def apply(who: Actor, command: Command) -> list[Message]:
    """Write the flavour on their sheet, and return a message for each change.

    Height and age are typed as changes, so one that the sheet does not have stays unknown.
    """
    changes = []
    for text_argument in (HAIR, TITLE, SEX):
        if text_argument in command:
            text = command[text_argument]
            setattr(who.sheet, text_argument.key, text)
            changes.append(message("sheet.given", key=text_argument.key, value=text))
    for number_argument in (HEIGHT, AGE):
        if change := command.get(number_argument):
            before = getattr(who.sheet, number_argument.key)
            if before is not None:
                setattr(who.sheet, number_argument.key, AMOUNT.require_in_range(before + change))
            changes.append(message("sheet.given", key=number_argument.key, value=f"{change:+}"))
    return changes
