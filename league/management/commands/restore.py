import os
from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from league.backup.restoring import restore
from league.management.base import ClubCommand
from league.models import Club, Hanchan, Member


class Command(ClubCommand):
    help = "Replaces the whole club with a backup, after saving what is there. Stop the server first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def prepare(self) -> None:
        """The database is left as it is: it may be too damaged to open."""

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        saved, key = restore(file)
        if saved:
            self.stdout.write(_("What was here before is saved in %(path)s") % {"path": saved})
        club = {"club": Club.load(), "members": Member.objects.count(), "games": Hanchan.objects.count()}
        self.stdout.write(_("Restored %(club)s. Members: %(members)d. Hanchan: %(games)d.") % club)
        if os.environ.get("NENKAN_SECRET_KEY") not in (None, "", key):
            warning = _("NENKAN_SECRET_KEY is not the backup's key. To keep everyone signed in, unset it.")
            self.stderr.write(warning, self.style.WARNING)
