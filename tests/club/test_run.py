"""`./run`, on a stand-in project that needs no network."""

import shutil
import subprocess
import sys

import pytest
from django.conf import settings

from config import __version__
from tests.club.processes import MANAGE, environment, finish

ROOT = settings.BASE_DIR


def test_run_installs_only_when_needed_and_passes_arguments_on(tmp_path):
    clone = tmp_path / "my clone"
    clone.mkdir()
    shutil.copy(ROOT / "run", clone)
    (clone / "manage.py").write_text("import os, sys; print(os.getcwd(), sys.argv[1:]); sys.exit(3)")
    (clone / "requirements.txt").write_text("pip")

    def run(*arguments):
        return finish(sys.executable, clone / "run", *arguments, cwd=tmp_path, PIP_NO_INDEX=1)

    first = run()
    assert (first.stdout, "Installing" in first.stderr) == (f"{tmp_path} ['serve']\n", True)
    second = run("import_results", "a b.csv")
    assert (second.stdout, second.stderr, second.returncode) == (f"{tmp_path} ['import_results', 'a b.csv']\n", "", 3)

    (clone / "requirements.txt").write_text("./missing.whl")
    for failed in (run(), run()):
        assert (failed.returncode, failed.stdout) == (1, "")
        assert "Could not install" in failed.stderr


def test_an_old_python_is_told_so():
    old = "import runpy, sys; sys.version_info = (3, 9); runpy.run_path('run', run_name='__main__')"
    done = finish(sys.executable, "-c", old, cwd=ROOT)
    assert (done.returncode, "needs Python 3.11" in done.stderr) == (1, True)


@pytest.mark.parametrize(("ci", "summary"), [("true", "1 failed, 1 error"), ("", "2 skipped")])
def test_in_ci_a_skip_is_a_failure(tmp_path, ci, summary):
    (tmp_path / "test_one.py").write_text("import pytest\ndef test_it(): pytest.skip('no tool')")
    (tmp_path / "test_two.py").write_text("import pytest\npytest.importorskip('not_installed')")
    (tmp_path / "conftest.py").write_text(
        "from tests.conftest import pytest_make_collect_report, pytest_runtest_makereport"
    )
    command = (sys.executable, "-m", "pytest", "--ds=tests.settings", "--continue-on-collection-errors")
    assert summary in finish(*command, cwd=tmp_path, CI=ci, PYTHONPATH=ROOT).stdout


def test_a_command_stops_quietly_when_its_reader_has_gone(tmp_path):
    command, pipe = [*MANAGE, "standings", "--format=json"], subprocess.PIPE
    with subprocess.Popen(command, env=environment(NENKAN_DATA=tmp_path), stdout=pipe, stderr=pipe) as process:
        process.stdout.close()
        assert (b"BrokenPipe" in process.stderr.read(), process.wait()) == (False, 141)


def test_it_names_its_own_version_and_no_folder_is_too_empty_for_changepassword(tmp_path):
    assert finish(*MANAGE, "--version", NENKAN_DATA=tmp_path).stdout == f"Nenkan {__version__}\n"
    assert finish(*MANAGE, "changepassword", "bob", NENKAN_DATA=tmp_path).stderr.endswith("'bob' does not exist\n")
