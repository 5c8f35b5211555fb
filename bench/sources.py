"""The source of this checkout, and of the released version."""

import subprocess
from pathlib import Path

RELEASE = "6e27def"
CHECKOUT = Path(__file__).parent.parent


def unpack_release(folder):
    """Put the released source in a folder."""
    archive = subprocess.run(
        ["git", "archive", RELEASE], cwd=CHECKOUT, capture_output=True, check=True
    )
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
