import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _

from rules.apps import has_unapplied_migrations
from rules.refusal import Refusal


def bring_up_to_date() -> None:
    if not has_unapplied_migrations():
        return
    if connection.vendor == "sqlite" and connection.introspection.table_names():
        backup = settings.DATA_DIR / "backups" / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
        copy_database(backup)
        print(_("Saved a backup before upgrading the database: %(path)s") % {"path": backup}, file=sys.stderr)
    call_command("migrate", verbosity=0, interactive=False)


def copy_database(path: Path) -> None:
    """Through SQLite's backup API: a copy of the file itself would miss what is still in the write-ahead log."""
    partial = path.with_name(f"{path.name}.partial")
    connection.ensure_connection()
    try:
        path.parent.mkdir(exist_ok=True)
        with closing(sqlite3.connect(partial)) as copy:
            connection.connection.backup(copy)
        partial.replace(path)
    except (OSError, sqlite3.Error) as error:
        raise Refusal(_("Cannot write the backup %(path)s: %(error)s") % {"path": path, "error": error}) from error
