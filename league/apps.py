import django_stubs_ext
from django.apps import AppConfig
from django.utils.translation import gettext_lazy

# Lets annotations such as ModelAdmin[Member] stand at run time.
django_stubs_ext.monkeypatch()


class LeagueConfig(AppConfig):
    name = "league"
    verbose_name = gettext_lazy("League")
