import logging
import re

# Invitations, personal links and set-up have long hexadecimal secrets. A demo's links are signed paths.
SECRETS = re.compile(r"[0-9a-f]{20,}|(?<=\W/demo/)[^\s\"']+")


class SecretlessFormatter(logging.Formatter):
    """Works on the finished text, so that tracebacks and percent-encoded addresses are covered too."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRETS.sub("[secret]", super().format(record))
