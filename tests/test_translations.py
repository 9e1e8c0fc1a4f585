"""The Japanese catalogue says all that the source says, and no more."""

import shutil
import subprocess
from pathlib import Path

import pytest
from django.conf import settings
from django.core.management import call_command

pytestmark = pytest.mark.skipif(not shutil.which("xgettext"), reason="gettext is not installed")

CATALOGUE = Path("config/locale/ja/LC_MESSAGES/django.po")
PO = settings.BASE_DIR / CATALOGUE


def gettext_tool(*command):
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("kind", ["--untranslated", "--only-fuzzy", "--only-obsolete"])
def test_no_message_is_unfinished(kind):
    assert gettext_tool("msgattrib", kind, PO) == ""


def test_the_catalogue_and_the_source_hold_the_same_messages(tmp_path, monkeypatch, settings):
    for folder in ("config", "league", "rules", "scoring", "templates"):
        shutil.copytree(settings.BASE_DIR / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.pyc", "*.po"))
    settings.LOCALE_PATHS = [tmp_path / "config" / "locale"]
    monkeypatch.chdir(tmp_path)
    call_command("makemessages", locale=["ja"], verbosity=0)
    gettext_tool("msgcmp", PO, CATALOGUE)  # none is missing
    gettext_tool("msgcmp", "--use-untranslated", CATALOGUE, PO)  # none is stale


def test_the_compiled_catalogue_is_up_to_date(tmp_path):
    gettext_tool("msgfmt", "--check-format", "-o", tmp_path / "fresh.mo", PO)
    assert gettext_tool("msgunfmt", PO.with_suffix(".mo")) == gettext_tool("msgunfmt", tmp_path / "fresh.mo")
