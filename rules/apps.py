from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate
from django.utils.translation import gettext, gettext_lazy

from rules import i18n
from rules.presets import PRESETS


class RulesConfig(AppConfig):
    name = "rules"
    verbose_name = gettext_lazy("Rules")

    def ready(self) -> None:
        i18n.use_translator(gettext)
        post_migrate.connect(install_presets, sender=self)


def install_presets(**_signal: Any) -> None:
    """Add the presets that the club lacks. One that it has is the club's own, edited or not."""
    from rules.models import RuleSet, create_rule_set

    if has_unapplied_migrations():
        return
    present = set(RuleSet.objects.values_list("key", flat=True))
    for key, preset in PRESETS.items():
        if key not in present:
            create_rule_set(
                key, preset.name, preset.rules, preset.english_name, preset.assumed, preset.text, preset.english_text
            )


def has_unapplied_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
