from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from league.exports.output import print_file
from league.exports.results import result_rows, results_csv
from league.management.base import ClubCommand
from league.models import Club
from league.models.race import season_year
from league.race.standings import season_to_read
from rules.refusal import Refusal


class Command(ClubCommand):
    help = "Write a results file, which import_results can read into another club."

    def add_arguments(self, parser: ArgumentParser) -> None:
        which = parser.add_mutually_exclusive_group()
        which.add_argument("--season", type=int, metavar="YEAR", help="default: the current season")
        which.add_argument("--all", action="store_true", help="every season")
        parser.add_argument("--format", choices=("csv",), default="csv")
        parser.add_argument("--output", type=Path, metavar="FILE", help="default: standard output")

    def handle(self, *args: Any, output: Path | None, **options: Any) -> None:
        year = season_year(Club.load().tonight()) if options["season"] is None else options["season"]
        season = None if options["all"] else season_to_read(year)
        rows = list(result_rows(season))
        if season and not rows:
            message = _("Season %(year)d has no games. Choose another with --season, or use --all.")
            self.stderr.write(message % {"year": year}, style_func=self.style.WARNING)
        data = results_csv(rows)
        if output is None:
            print_file(self.stdout, data)
            return
        try:
            Path(output).write_bytes(data)
        except OSError as error:
            raise Refusal(_("Cannot write %(file)s: %(cause)s") % {"file": output, "cause": error.strerror}) from None
