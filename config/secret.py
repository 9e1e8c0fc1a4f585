import os
import secrets
from pathlib import Path


def stored_secret_key(path: Path) -> str:
    """The installation's secret key, made on first use and readable by its owner alone."""
    with open(path, "a", opener=_private, encoding="ascii") as file:
        if not file.tell():  # new, or left empty by a full disk
            file.write(secrets.token_urlsafe(50))
    return path.read_text(encoding="utf-8").strip()


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
