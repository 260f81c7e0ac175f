import subprocess
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture(scope="session", autouse=True)
def tables(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TILEBASE_TABLES", str(tmp_path_factory.mktemp("tables")))
        yield


@pytest.fixture(scope="session")
def command():
    """Runs the command that pip installed, and returns the fields of each line."""

    def run(*arguments, text=""):
        program = Path(sysconfig.get_path("scripts")) / "tilebase"
        done = subprocess.run([program, *arguments], input=text, capture_output=True, text=True, check=True)
        return [line.split("\t") for line in done.stdout.splitlines()]

    return run


@pytest.fixture(scope="session")
def refusal(command):
    """Runs the command, which must fail, and returns its exit code and its message."""

    def run(*arguments):
        with pytest.raises(subprocess.CalledProcessError) as failure:
            command(*arguments)
        return failure.value.returncode, failure.value.stderr

    return run


@pytest.fixture
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
