import sys
from contextlib import ExitStack
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from league.benchmark.clubs import Size, served_club
from league.benchmark.table import table
from league.demo.club import MAX_HANCHAN, MAX_MEMBERS
from league.management.options import number_from

SIZES = (Size(40, 1000), Size(200, 10_000), Size(1000, 100_000))


def size(text: str) -> Size:
    members, hanchan = text.split(":")
    return Size(number_from(4, MAX_MEMBERS)(members), number_from(1, MAX_HANCHAN)(hanchan))


class Command(BaseCommand):
    help = "Measures made-up clubs in throwaway folders against the targets for speed, and prints a Markdown table."

    def add_arguments(self, parser: CommandParser) -> None:
        usual = " ".join(f"{members}:{hanchan}" for members, hanchan in SIZES)
        add = parser.add_argument
        add("--sizes", type=size, nargs="+", default=SIZES, metavar="MEMBERS:HANCHAN", help=f"default: {usual}")
        add("--rounds", type=number_from(1, 200), default=21, help="requests for each median (default: %(default)s)")
        add("--port", type=number_from(0, 65_000), default=0, help="the first of one for each size (default: any)")

    def handle(self, *args: Any, sizes: list[Size], rounds: int, port: int, **options: Any) -> None:
        if sys.platform != "linux":
            raise CommandError("The benchmark needs Linux, to read the server's memory.")
        with ExitStack() as stack:
            clubs = []
            for index, each in enumerate(sorted(sizes, key=lambda each: each.hanchan)):
                self.stderr.write(f"Making up a club of {each}…", str)
                clubs.append(stack.enter_context(served_club(each, port and port + index)))
                for club in clubs:
                    club.phone.close()  # or the server would, while it waits for a long import
            for line in table(clubs, rounds):
                self.stdout.write(line)
                self.stdout.flush()
