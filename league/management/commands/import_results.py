from argparse import ArgumentParser
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from league.management.base import ClubCommand
from league.models.club import writing
from league.sheets.importing import store_plan
from league.sheets.plan import Options, Plan, plan_import
from league.sheets.reading.dates import ORDERS, UnsettledDates
from league.sheets.reading.grid import MAX_BYTES
from league.sheets.reading.lines import list_remarks
from rules.refusal import Refusal


class Command(ClubCommand):
    help = "Import a results file: everything or nothing. Games that are already there are left alone."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--rules", metavar="KEY", help="rule set of games that name none (default: the season's)")
        parser.add_argument("--dry-run", action="store_true", help="report what would happen, and change nothing")
        parser.add_argument("--accept-gaps", action="store_true", help="count games that do not add up")
        parser.add_argument("--skip-invalid", action="store_true", help="leave out the games that have a problem")
        parser.add_argument("--date-order", choices=ORDERS, help="how to read a date such as 04/05/2025")

    def handle(self, *args: Any, file: Path, dry_run: bool, **flags: Any) -> None:
        data = _read(Path(file))
        options = Options(flags["rules"], flags["date_order"], flags["accept_gaps"], flags["skip_invalid"])
        with nullcontext() if dry_run else writing():
            try:
                plan = plan_import(data, options)
            except UnsettledDates as refusal:
                advice = _("Say which with --date-order dmy, mdy or ymd.")
                raise Refusal(f"{refusal}\n{advice}") from None
            if plan.sheet.ignored_columns:
                self._warn(_("Ignored columns: %(columns)s") % {"columns": ", ".join(plan.sheet.ignored_columns)})
            if plan.invalid and not options.skip_invalid:
                raise Refusal(_refusal_of(plan))
            if not dry_run:
                store_plan(plan, None)
        self._report(plan, dry_run)

    def _report(self, plan: Plan, dry_run: bool) -> None:
        self._warn(list_remarks(plan.notes + plan.problems))
        for year, games in sorted(plan.outside_race.items()):
            message = _(
                "Games that will not count in the race of season %(year)d, whose rules are for another number of "
                "players: %(games)d. An admin can change the season's rule set."
            )
            self._warn(message % {"year": year, "games": games})
        if dry_run:
            self.stdout.write(_("Dry run: nothing was changed."))
        added = _("Games to import: %(count)d") if dry_run else _("Games imported: %(count)d")
        self.stdout.write(added % {"count": len(plan.games)})
        for message, count in (
            (_("Already there: %(count)d"), plan.already_there),
            (_("Different from the stored game, and left out: %(count)d"), plan.differing),
            (_("Invalid, and left out: %(count)d"), len(plan.invalid)),
            (_("Chip counts of a night: %(count)d"), len(plan.chip_counts)),
        ):
            if count:
                self.stdout.write(message % {"count": count})
        if plan.newcomers:
            self.stdout.write(_("New members: %(names)s") % {"names": ", ".join(sorted(plan.newcomers))})

    def _warn(self, text: str) -> None:
        if text:
            self.stderr.write(text, style_func=self.style.WARNING)


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(_("Cannot read %(file)s: %(cause)s") % {"file": path, "cause": error.strerror}) from None


def _refusal_of(plan: Plan) -> str:
    lines = [_("Nothing was imported."), list_remarks(plan.problems)]
    if plan.refused_gaps:
        lines.append(_("To count the games that do not add up, add --accept-gaps."))
    return "\n".join([*lines, _("To import the other games without these, add --skip-invalid.")])
