"""What is noted of a club at a release, and read again by every later version."""

import json
from hashlib import sha256

from django.conf import settings

from tests.sheets.commands import run


def migration_digests():
    paths = sorted(settings.BASE_DIR.glob("*/migrations/0*.py"))
    return {path.relative_to(settings.BASE_DIR).as_posix(): sha256(path.read_bytes()).hexdigest() for path in paths}


def results_of(years, output_of=lambda *arguments: run(*arguments).out):
    return {
        str(year): {
            command: json.loads(output_of(command, f"--season={year}", "--format=json"))
            for command in ("standings", "awards")
        }
        for year in years
    }
