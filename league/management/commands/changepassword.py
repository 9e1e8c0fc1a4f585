from django.contrib.auth.management.commands import changepassword

from league.management.base import ClubCommand


class Command(ClubCommand, changepassword.Command):
    """Django's command, which also works on an empty or older data folder."""

    requires_migrations_checks = False
