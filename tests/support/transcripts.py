"""Reading the transcripts in `tests/cases`."""

import re
from pathlib import Path

CASES = Path(__file__).parent.parent / "cases"


def read_cases():
    cases = {}
    for path in sorted(CASES.glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if head := re.fullmatch(r"== (.*?)(?: \[(\w+)\])?", line):
                steps = []
                assert f"{path.stem}: {head[1]}" not in cases
                cases[f"{path.stem}: {head[1]}"] = (head[2] or "aoe", steps)
            elif line.startswith("#>"):
                steps[-1][1].extend(
                    want.replace('"', "") for want in re.findall(r'(?:"[^"]*"|\S)+', line[2:])
                )
            elif line.strip() and not line.startswith("#"):
                steps.append((line, []))
    return cases
