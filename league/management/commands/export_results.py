from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from league.management.base import ClubCommand
from league.models import Club, Season
from league.models.race import FIRST_YEAR, LAST_YEAR, season_year
from league.sheets.exporting import results_csv
from rules.refusal import Refusal


class Command(ClubCommand):
    help = "Write a results file, which import_results can read into another club."

    def add_arguments(self, parser: ArgumentParser) -> None:
        which = parser.add_mutually_exclusive_group()
        which.add_argument("--season", type=int, metavar="YEAR", help="default: the current season")
        which.add_argument("--all", action="store_true", help="every season")
        parser.add_argument("--format", choices=("csv",), default="csv")
        parser.add_argument("--output", type=Path, metavar="FILE", help="default: standard output")

    def handle(self, *args: Any, season: int | None, output: Path | None, **flags: Any) -> None:
        year = season_year(Club.load().tonight()) if season is None else season
        if not FIRST_YEAR <= year <= LAST_YEAR:
            raise Refusal(_("Seasons go from %(first)d to %(last)d.") % {"first": FIRST_YEAR, "last": LAST_YEAR})
        data = results_csv(None if flags["all"] else Season.of_year(year))
        if not flags["all"] and data.count(b"\n") == 1:
            message = _("Season %(year)d has no games. Choose another with --season, or use --all.")
            self.stderr.write(message % {"year": year}, style_func=self.style.WARNING)
        if output:
            try:
                Path(output).write_bytes(data)
            except OSError as error:
                message = _("Cannot write %(file)s: %(cause)s")
                raise Refusal(message % {"file": output, "cause": error.strerror}) from None
        elif buffer := getattr(self.stdout, "buffer", None):  # as bytes, whatever the terminal's encoding
            buffer.write(data)
        else:
            self.stdout.write(data.decode(), ending="")
