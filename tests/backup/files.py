import sqlite3
from contextlib import closing, contextmanager
from zipfile import ZipFile

from django.apps import apps


def every_row():
    models = apps.get_models(include_auto_created=True)
    return {model._meta.db_table: list(model._base_manager.order_by("pk").values()) for model in models}


def repack(backup, name, change):
    """Change one file in a backup, with checksums that agree."""
    with ZipFile(backup) as archive:
        files = {each: archive.read(each) for each in archive.namelist()}
    with ZipFile(backup, "w") as archive:
        for each, content in files.items():
            archive.writestr(each, change(content) if each == name else content)


@contextmanager
def database_of(backup):
    with ZipFile(backup) as archive:
        path = archive.extract("club.sqlite3", backup.parent / "unpacked")
    with closing(sqlite3.connect(path)) as database:
        yield database


def edit(backup, script):
    with database_of(backup) as database:
        database.executescript(script)
    repack(backup, "club.sqlite3", lambda _: (backup.parent / "unpacked" / "club.sqlite3").read_bytes())


def without_the_seats_page(content):
    """A database with a page that is in use zeroed. Its last pages may be free, and losing those does no harm."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(content[:18] + b"\1\1" + content[20:])  # WAL mode off: it needs a file
        (page,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'league_seat'").fetchone()
        (size,) = database.execute("PRAGMA page_size").fetchone()
    return content[: (page - 1) * size] + bytes(size) + content[page * size :]


def games_in(backup):
    with database_of(backup) as database:
        return database.execute("SELECT count(*) FROM league_hanchan").fetchone()[0]


def full_disk(*args, **options):
    raise OSError(28, "No space left on device")
