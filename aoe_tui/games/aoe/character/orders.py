"""The nine orders, of which a character owns three (3.6).

Each order has a number, and holds some of its owner's resource dice (RD). An order with an odd
number is a Main, and the others are Subs.
"""

from collections.abc import Iterable
from typing import Literal, TypeAlias, get_args

from aoe_tui.api import ListOf, OneOf, Refusal

Order: TypeAlias = Literal["ESP", "AI", "SF", "DI", "MW", "SD", "JC", "ET", "GN"]

ORDER_NUMBERS: dict[Order, int] = {order: number for number, order in enumerate(get_args(Order), 1)}
MAIN: tuple[Order, ...] = ("ESP", "SF", "MW", "JC", "GN")
ORDERS_PER_SHEET = 3
MAX_RD = 1000
"""The most RD that can be entered for one order."""

ORDER: OneOf[Order] = OneOf(get_args(Order))
ORDER_LIST = ListOf(ORDER)


def main_orders(orders: Iterable[Order]) -> list[Order]:
    """Return the Mains among these orders, with the default one first."""
    return [order for order in orders if order in MAIN]


def default_main(orders: Iterable[Order]) -> Order | None:
    """Return the first Main among these orders, or None if there is none."""
    for order in orders:
        if order in MAIN:
            return order
    return None


def sum_of(orders: Iterable[Order]) -> int:
    """Return the sum of these orders' numbers."""
    return sum(ORDER_NUMBERS[order] for order in orders)


def validate_orders(orders: tuple[Order, ...]) -> None:
    """Refuse a character's orders unless there are three, with a Main among them."""
    if len(orders) != ORDERS_PER_SHEET or not main_orders(orders):
        raise Refusal("orders.three", mains=MAIN)


def require_owned(key: str, wanted: Iterable[Order], owned: tuple[Order, ...]) -> None:
    """Refuse any wanted order that is not owned. `key` is the argument that asked for it."""
    listed = ",".join(owned) if owned else "none"
    for order in wanted:
        if order not in owned:
            raise Refusal("orders.not-owned", key=key, order=order, owned=listed)
