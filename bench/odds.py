"""The odds of 300 different checks of 30 to 127 RD, parsing included, beside icepool."""

from random import Random
from time import perf_counter

from tests.odds.reference import icepool_chance
from tests.support.tables import table_with


def checks():
    random = Random(1)
    for _ in range(300):
        orders = [
            random.choice(["ESP", "SF", "MW", "JC", "GN"]),
            *random.sample(["AI", "DI", "SD", "ET"], 2),
        ]
        values = {
            "rd": random.randint(30, 127),
            "converge": random.randint(0, 3),
            "adapt": random.randint(0, 3),
        }
        target = int(values["rd"] * 4.5) + random.randint(-20, 20)
        words = " ".join(f"{key}={value}" for key, value in values.items())
        plain = dict.fromkeys(("grand", "kuze", "omit", "adapt-zero", "mod"), 0)
        yield (
            f"odds check orders={','.join(orders)} {words} vs={target}",
            (orders, orders, values | plain, target),
        )


lines, arguments = zip(*checks(), strict=True)
table = table_with("odds check vs=1")
start = perf_counter()
ours = [table.run(line).result["chance"] for line in lines]
middle = perf_counter()
theirs = [icepool_chance(*check) for check in arguments]
end = perf_counter()
assert max(abs(one - other) for one, other in zip(ours, theirs, strict=True)) < 1e-9
own, peer = middle - start, end - middle
print(f"odds of 300 checks: {own:.3f} s, icepool {peer:.1f} s, {peer / own:.0f} times as fast")
