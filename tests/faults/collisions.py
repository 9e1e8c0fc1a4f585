"""Two requests in the worst order, the same on every run."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

from django.db import connection

from tests.faults.servers import PATIENCE


def collide(first, second):
    """`first` has made its checks and is about to write when `second` starts, and reads all that it can.

    `first` goes on once `second` asks for the lock or, if there is none to stop it, has finished.
    """
    about_to_write, waiting = Event(), Event()

    def hold_back(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")) and not about_to_write.is_set():
            about_to_write.set()
            assert waiting.wait(PATIENCE)
        return execute(sql, *rest)

    def announce(execute, sql, *rest):
        if sql == "BEGIN IMMEDIATE" or sql.endswith("FOR UPDATE"):
            waiting.set()
        return execute(sql, *rest)

    def run(request, watcher, done):
        try:
            with connection.execute_wrapper(watcher):
                return request()
        finally:
            done.set()
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        leading = pool.submit(run, first, hold_back, about_to_write)
        assert about_to_write.wait(PATIENCE)
        assert not leading.done(), f"it ended without writing: {leading.result()}"
        following = pool.submit(run, second, announce, waiting)
        return leading.result(), following.result()
