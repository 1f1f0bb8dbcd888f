"""The files that a command writes: checked before the work, and written whole or not at all."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | str | None] = ()) -> None:
    """Refuse an output that cannot be written, or that is an input or another output.

    None stands for an option that was not given. An input that names no file is passed over,
    so every word of a command line may be offered as one.
    """
    sources = [source for source in inputs if source and os.path.isfile(source)]
    earlier: list[Path] = []
    for path in outputs:
        if path is None:
            continue
        with _writing(path):
            _check_writable(path)
        if _is_device_or_pipe(path):
            continue
        for source in sources:
            if _same_file(path, source):
                raise ValueError(f"writing {path} would overwrite the input {source}")
        for other in earlier:
            if _same_file(path, other):
                raise ValueError(f"the outputs {other} and {path} are the same file")
        earlier.append(path)


def write_file(path: Path, data: bytes, removed: os.stat_result | None = None) -> None:
    """Replace a file in one step, or add to a device, a pipe or an open stream.

    The file keeps its owner and mode, or takes those of the one that `remove_stale` removed.
    """
    with _writing(path):
        descriptor = _descriptor(path)
        if descriptor is not None:
            sys.stdout.flush()  # what was printed before comes first
            with open(descriptor, "wb", closefd=False) as stream:
                stream.write(data)
        elif _is_device_or_pipe(path):
            path.write_bytes(data)
        else:
            _replace(_target(path), data, removed)


def remove_stale(path: Path) -> os.stat_result | None:
    """Remove an earlier run's report, so that it cannot pass for that of a run which failed.

    Any other file is refused: the run may need it without naming it, as a module that is imported.
    """
    with _writing(path):
        if not path.is_file() or _descriptor(path) is not None:
            return None
        if not _may_be_report(path):
            raise OSError("it holds something other than a JUnit report")
        status = path.stat()
        _target(path).unlink()
        return status


def _may_be_report(path: Path) -> bool:
    if _target(path).suffix.lower() == ".xml":
        return True
    with path.open("rb") as file:
        start = file.peek().lstrip()
    return not start or start.startswith((b"<?xml", b"<testsuite"))


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # the reader has seen enough, as in `... | head`
    except OSError as error:
        raise OSError(f"cannot write {path}: {error.strerror or error}") from error


def _check_writable(path: Path) -> None:
    with suppress(FileNotFoundError):
        if stat.S_ISDIR(path.stat().st_mode):
            raise OSError("it is a folder")
    if _descriptor(path) is not None:
        return
    if path.exists() and not os.access(path, os.W_OK):
        raise OSError("it is read-only")
    if _is_device_or_pipe(path):
        return
    target = _target(path)
    if not target.parent.is_dir():
        raise OSError("there is no such folder")
    with _draft_beside(target):
        pass  # only making a file shows that the folder takes one


def _replace(target: Path, data: bytes, removed: os.stat_result | None) -> None:
    old = target.stat() if target.exists() else removed
    with _draft_beside(target, private=old is not None) as draft:  # as the old one may have been
        draft.write_bytes(data)
        if old:
            _copy_access(old, draft)
        draft.replace(target)


@contextmanager
def _draft_beside(target: Path, private: bool = True) -> Iterator[Path]:
    draft = target.with_name(f".adaboost-{os.urandom(8).hex()}.tmp")
    draft.touch(0o600 if private else 0o666, exist_ok=False)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _copy_access(status: os.stat_result, new: Path) -> None:
    if sys.platform != "win32":
        with suppress(OSError):  # only root may give a file away
            os.chown(new, status.st_uid, status.st_gid)
    new.chmod(stat.S_IMODE(status.st_mode))


def _descriptor(path: Path) -> int | None:
    """The open stream that the path stands for, as /dev/stdout and /dev/fd/3 do."""
    if not path.exists():
        return None
    if _target(path.parent) == _target(Path("/dev/fd")):
        return int(path.name)
    status = path.stat()
    if not status.st_ino:  # on Windows, devices and pipes cannot be told apart
        return None
    for descriptor in (1, 2):
        with suppress(OSError):  # it is closed
            if os.path.samestat(status, os.fstat(descriptor)):
                return descriptor
    return None


def _is_device_or_pipe(path: Path) -> bool:
    return path.exists() and not path.is_file()


def _same_file(path: Path, other: Path | str) -> bool:
    if path.exists() and os.path.exists(other):
        return path.samefile(other)
    return _target(path) == _target(Path(other))


def _target(path: Path) -> Path:
    """Where the path leads, through any links."""
    return Path(os.path.realpath(path))
