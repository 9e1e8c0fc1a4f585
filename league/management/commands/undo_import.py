from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from league.management.base import ClubCommand
from league.management.options import number_from
from league.models import Club, Import
from league.sheets.undoing import plan_undo, undo_import
from rules.refusal import Refusal


class Command(ClubCommand):
    help = "Undo an import as a whole. Without a number, list the imports that can be undone."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("number", nargs="?", type=number_from(1, 10**9), metavar="NUMBER")
        parser.add_argument("--dry-run", action="store_true", help="report what would go, and change nothing")

    def handle(self, *args: Any, number: int | None, dry_run: bool, **flags: Any) -> None:
        if number is None:
            self._list()
            return
        record = Import.objects.filter(pk=number).first()
        if record is None:
            raise Refusal(_("There is no import %(number)d.") % {"number": number})
        removal = plan_undo(record) if dry_run else undo_import(number, None)
        if dry_run:
            self.stdout.write(_("Dry run: nothing was changed."))
        for label, amount in removal.amounts:
            self.stdout.write(f"{label}: {amount}")

    def _list(self) -> None:
        club, line = Club.load(), _("%(number)d  %(date)s  %(file)s  games: %(games)d")
        lines = [
            line % {"number": each.pk, "date": club.night_of(each.at), "file": each, "games": each.added}
            for each in Import.objects.filter(undone_at=None)
        ]
        self.stdout.write("\n".join(lines) or _("There is no import to undo."))
