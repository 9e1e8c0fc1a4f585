from contextlib import closing, contextmanager
from unittest.mock import patch

from django.db import connection


@contextmanager
def locked_database():
    """Another connection holds the writers' lock, and the others give up on it at once instead of after 20 seconds."""
    is_sqlite = connection.vendor == "sqlite"
    with closing(connection.copy()) as other:
        other.cursor().execute("BEGIN")
        other.cursor().execute("UPDATE league_club SET name = name")
        with (
            patch.dict(connection.settings_dict["OPTIONS"], {"timeout": 0.05} if is_sqlite else {}),
            patch("league.models.club.LOCK_TIMEOUT", "50ms"),
        ):
            connection.close()
            yield
    connection.close()
