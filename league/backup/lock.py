"""Keeps a restore and a server apart. SQLite's file locks work on every system, and end with their process."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from rules.refusal import Refusal


def lock_file() -> Path:
    return Path(settings.DATA_DIR, "lock")


def serving() -> AbstractContextManager[None]:
    return _locked("BEGIN", _("A restore is in progress. Start the server when it has finished."))


def alone() -> AbstractContextManager[None]:
    return _locked("BEGIN EXCLUSIVE", _("Nenkan is running on this data folder. Stop it, then restore."))


@contextmanager
def _locked(begin: str, if_busy: str) -> Iterator[None]:
    with closing(sqlite3.connect(lock_file(), timeout=0)) as lock:
        try:
            lock.execute(begin)
            lock.execute("SELECT * FROM sqlite_master")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise Refusal(if_busy) from None
        yield
