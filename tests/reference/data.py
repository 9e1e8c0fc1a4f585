"""Where the real games are. They are not part of the repository."""

import os

import pytest

FOLDER = os.environ.get("NENKAN_REFERENCE_DATA")
needs_data = pytest.mark.skipif(not FOLDER, reason="NENKAN_REFERENCE_DATA is not set")
