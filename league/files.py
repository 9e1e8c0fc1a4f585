"""Writing a file so that a failure leaves what was there before."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO


@contextmanager
def replacing(path: Path, mode: int = 0o600) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` once it is whole and on the disk. By default only its owner can read it."""
    with scratch_folder(path.parent) as scratch:
        draft = scratch / "draft"
        draft.touch(mode)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    with TemporaryDirectory(prefix=".nenkan-scratch-", dir=parent) as folder:
        yield Path(folder)
