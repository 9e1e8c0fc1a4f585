"""Nenkan, installed. The wheel holds the repository's packages in this one's folder, with this file as `__init__.py`.

Their names (`config`, `rules`) are too common to put at the top of site-packages.
"""

import sys
from pathlib import Path


def main() -> None:
    sys.path.insert(0, str(Path(__file__).parent))
    from config import cli

    cli.main()
