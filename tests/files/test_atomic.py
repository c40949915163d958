import errno
import os
import stat
import subprocess
import sys

import pytest

from perceptron_gui.errors import Cancelled, InputError
from perceptron_gui.files.atomic import atomic_write

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "课程.txt"
    path.write_bytes(b"old")
    return path


def write(path, data=b"new"):
    with atomic_write(path) as file:
        file.write(data)


def assert_untouched(old):
    assert old.read_bytes() == b"old"
    assert list(old.parent.iterdir()) == [old]


def test_the_file_changes_only_at_the_end(old):
    with atomic_write(old) as file:
        file.write(b"new")
        file.flush()
        assert old.read_bytes() == b"old"
    assert old.read_bytes() == b"new"
    assert list(old.parent.iterdir()) == [old]


def test_cancel_keeps_the_old_file(old):
    with pytest.raises(Cancelled), atomic_write(old) as file:
        file.write(b"new")
        raise Cancelled
    assert_untouched(old)


@pytest.mark.parametrize(
    ("step", "code", "words"),
    [
        ("fsync", errno.ENOSPC, "disk is full"),
        ("fsync", errno.EIO, "the reason"),
        ("replace", errno.EACCES, "another program"),
    ],
)
def test_a_failed_write_keeps_the_old_file(old, monkeypatch, step, code, words):
    def fail(*arguments):
        raise OSError(code, "the reason")

    monkeypatch.setattr(os, step, fail)
    with pytest.raises(InputError, match=f"课程.txt.*{words}"):
        write(old)
    assert_untouched(old)


@posix_only
def test_running_out_of_room_midway_keeps_the_old_file(old):
    code = """
import resource, sys
from perceptron_gui.files.atomic import atomic_write
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
with atomic_write(sys.argv[1]) as file:
    for _ in range(1000):
        file.write(bytes(100))
"""
    result = subprocess.run([sys.executable, "-c", code, old], capture_output=True)
    assert b"InputError" in result.stderr.splitlines()[-1]
    assert_untouched(old)


def test_a_kill_keeps_the_old_file(old):
    code = """
import sys
from perceptron_gui.files.atomic import atomic_write
with atomic_write(sys.argv[1]) as file:
    file.write(bytes(100_000))
    print("writing", flush=True)
    input()
"""
    command = [sys.executable, "-c", code, old]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdout.readline().strip() == b"writing"
        child.kill()
        child.wait()
    assert old.read_bytes() == b"old"


def test_a_missing_folder_and_a_folder_are_explained(tmp_path):
    with pytest.raises(InputError, match="folder does not exist"):
        write(tmp_path / "gone" / "file")
    with pytest.raises(InputError, match="is a folder"):
        write(tmp_path)


def test_a_read_only_file_is_not_replaced(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # root may write any real file
    with pytest.raises(InputError, match="read-only"):
        write(old)
    assert_untouched(old)


@posix_only
def test_permissions_are_the_old_files_or_the_usual_ones(old):
    write(old.with_name("new"))
    assert old.with_name("new").stat().st_mode == old.stat().st_mode
    old.chmod(0o640)
    write(old)
    assert stat.S_IMODE(old.stat().st_mode) == 0o640


@posix_only
def test_a_link_stays_a_link(old):
    link = old.with_name("link")
    link.symlink_to(old)
    write(link)
    assert link.is_symlink()
    assert old.read_bytes() == b"new"
