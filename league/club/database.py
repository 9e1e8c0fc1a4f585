from django.core.management import call_command

from rules.apps import has_unapplied_migrations


def bring_up_to_date() -> None:
    if has_unapplied_migrations():
        call_command("migrate", verbosity=0)
