"""Nenkan as a real process, started as its user would."""

import os
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from django.conf import settings

MANAGE = [sys.executable, str(settings.BASE_DIR / "manage.py")]


def environment(**variables):
    ours = ("NENKAN_", "DATABASE_URL", "DJANGO_SETTINGS_MODULE")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {"PYTHONUTF8": "1"} | {name: str(value) for name, value in variables.items()}


def finish(*command, cwd=None, **variables):
    return subprocess.run(
        command, cwd=cwd, env=environment(**variables), capture_output=True, encoding="utf-8", timeout=300
    )


@contextmanager
def started(*arguments, until="Ctrl-C", program=MANAGE, **variables):
    """A server, with what it printed up to the line that has `until` as its `greeting`."""
    command = [*program, *arguments]
    with subprocess.Popen(command, env=environment(**variables), stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            server.greeting = ""
            while until not in server.greeting:
                line = server.stdout.readline()
                assert line, f"it stopped after {server.greeting!r}"
                server.greeting += line
            yield server
        finally:
            server.terminate()


def new_browser():
    opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    opener.addheaders = [("Accept-Language", "en")]
    return opener


def read(browser, request):
    with browser.open(request, timeout=60) as response:
        return response.read().decode()
