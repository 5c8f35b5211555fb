"""Print the lowest version of each dependency that `pyproject.toml` allows, for `pip install`."""

import re
import tomllib
from pathlib import Path

PYPROJECT = Path(__file__).parents[1] / "pyproject.toml"


def floors() -> list[str]:
    """Return a pin such as `click==8.2` for each dependency. One with no floor is an error."""
    project = tomllib.loads(PYPROJECT.read_text(encoding="utf-8"))["project"]
    pins = []
    for requirement in project["dependencies"]:
        match = re.match(r"([\w-]+)>=([\d.]+)", requirement)
        if not match:
            raise ValueError(f"{requirement} has no floor")
        pins.append(f"{match[1]}=={match[2]}")
    return pins


if __name__ == "__main__":
    print("\n".join(floors()))
