from django.contrib.staticfiles.management.commands import runserver
from django.core.management import CommandParser
from django.utils import translation

from league.club.server import address_of
from league.club.setup import set_up_notice
from league.management.base import terminal_language
from rules.apps import has_unapplied_migrations


class Command(runserver.Command):
    """Django's development server, which also prints the set-up link."""

    addr: str

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.set_defaults(use_static_handler=False)  # whitenoise serves them, with debug on or off

    def on_bind(self, server_port: int) -> None:
        super().on_bind(server_port)
        if not has_unapplied_migrations():  # or else Django has just said to migrate
            with translation.override(terminal_language()):
                for line in set_up_notice(address_of(self.addr, server_port)):
                    self.stdout.write(line)
        self.stdout.flush()
