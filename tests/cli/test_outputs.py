"""The guard on outputs. Each expected content is what the test itself put in the file."""

import os
import stat
from pathlib import Path

import pytest

from adaboost_reference.outputs import check_outputs, remove_stale, write_file

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses links, pipes and modes")


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text("mine")
    os.symlink("mine.py", "soft")
    os.link("mine.py", "hard")
    os.symlink(".", "here")
    os.symlink("loop", "loop")
    os.symlink("new", "dangling")
    return Path("mine.py")


@pytest.mark.parametrize("name", ["mine.py", "soft", "hard", "here/mine.py"])
def test_an_input_is_no_output_under_any_name(mine, name):
    with pytest.raises(ValueError, match=r"would overwrite the input mine\.py"):
        check_outputs([None, Path(name)], [None, "python3", "x" * 9999, mine])


@pytest.mark.parametrize("names", [("new", "here/new"), ("new", "dangling"), ("soft", "hard")])
def test_two_outputs_are_two_files(mine, names):
    with pytest.raises(ValueError, match="are the same file"):
        check_outputs(map(Path, names))


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("here", "it is a folder"),
        ("no/file", "no such folder"),
        ("mine.py/file", "Not a directory"),
        ("loop", "symbolic links"),
        ("x" * 300, "too long"),
    ],
)
def test_a_bad_path_is_refused(mine, name, reason):
    with pytest.raises(OSError, match=f"cannot write {name}: .*{reason}"):
        check_outputs([Path(name)])


def test_a_read_only_file_is_refused(mine, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # root may write anything
    with pytest.raises(OSError, match="read-only"):
        check_outputs([mine])


def test_good_outputs_pass_and_nothing_is_left_behind(mine):
    before = sorted(os.listdir())
    check_outputs(map(Path, ["new", "x" * 255, os.devnull, os.devnull]), [mine, os.devnull])
    assert sorted(os.listdir()) == before


@pytest.mark.parametrize("mode", [0o600, 0o755])
def test_a_file_keeps_its_mode_and_a_link_stays_a_link(mine, mode):
    mine.chmod(mode)
    write_file(Path("soft"), b"new")
    assert (mine.read_text(), stat.S_IMODE(mine.stat().st_mode)) == ("new", mode)
    assert Path("soft").is_symlink()


def test_a_new_file_has_the_usual_mode(mine):
    write_file(Path("new"), b"new")
    assert Path("new").stat().st_mode == mine.stat().st_mode


def test_a_failed_write_loses_nothing(mine, monkeypatch):
    def disk_full(path, data):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    before = sorted(os.listdir())
    monkeypatch.setattr(Path, "write_bytes", disk_full)
    with pytest.raises(OSError, match=r"cannot write mine\.py: No space"):
        write_file(mine, b"new")
    assert (mine.read_text(), sorted(os.listdir())) == ("mine", before)


def test_a_pipe_is_written_to(mine):
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    check_outputs([Path("pipe")])
    remove_stale(Path("pipe"))
    write_file(Path("pipe"), b"new")
    assert os.read(reader, 9) == b"new"
    os.close(reader)


def test_an_open_file_is_added_to(mine):
    with mine.open("a") as log:
        path = Path(f"/dev/fd/{log.fileno()}")
        check_outputs([path])
        remove_stale(path)
        write_file(path, b" and new")
    assert mine.read_text() == "mine and new"


def test_redirected_standard_output_is_added_to(capfd):
    print("before")
    write_file(Path("/dev/stdout"), b"new\n")
    assert capfd.readouterr().out == "before\nnew\n"


def test_a_stale_report_is_removed(mine):
    mine.write_text("<testsuites/>")
    remove_stale(Path("soft"))
    assert not mine.exists()


def test_the_next_report_takes_the_stale_ones_mode(mine):
    mine.write_text("<testsuites/>")
    mine.chmod(0o640)
    write_file(mine, b"new", remove_stale(mine))
    assert mine.stat().st_mode & 0o777 == 0o640
