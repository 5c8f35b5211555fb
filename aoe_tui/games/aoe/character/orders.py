"""The nine orders (3.6)."""

from collections.abc import Iterable
from typing import Literal, TypeAlias, get_args

from aoe_tui.api import ListOf, OneOf, Refusal

Order: TypeAlias = Literal["ESP", "AI", "SF", "DI", "MW", "SD", "JC", "ET", "GN"]

NUMBERS: dict[Order, int] = {order: number for number, order in enumerate(get_args(Order), 1)}
MAIN = tuple(order for order, number in NUMBERS.items() if number % 2)

ORDER: OneOf[Order] = OneOf(get_args(Order))
ORDER_LIST = ListOf(ORDER)


def mains(orders: Iterable[Order]) -> list[Order]:
    """The first is the default one."""
    return [order for order in orders if order in MAIN]


def sum_of(orders: Iterable[Order]) -> int:
    return sum(NUMBERS[order] for order in orders)


def validate_orders(orders: tuple[Order, ...]) -> None:
    if len(orders) != 3 or not mains(orders):
        raise Refusal("orders.three", mains=MAIN)


def require_owned(key: str, wanted: Iterable[Order], owned: tuple[Order, ...]) -> None:
    for order in wanted:
        if order not in owned:
            raise Refusal("orders.not-owned", key=key, order=order, owned=",".join(owned) or "none")


MAX_RD = 1000
