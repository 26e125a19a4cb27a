"""Writing a file whole or not at all."""

from __future__ import annotations

import errno
import os
import stat
from contextlib import suppress
from typing import Union

from gdlite.common.language import _

Path = Union[str, "os.PathLike[str]"]

RUNNABLE = stat.S_IXUSR | stat.S_IXGRP | stat.S_IXOTH


def write(path: Path, content: bytes, executable: bool = False) -> None:
    """Write a draft, and only then put it in the file's place. A file keeps its mode."""
    target = os.path.realpath(path)
    draft = f"{target}.{os.getpid()}.part"
    try:
        with open(draft, "xb") as file:
            file.write(content)
        mode = stat.S_IMODE(os.stat(target if os.path.exists(target) else draft).st_mode)
        if os.path.exists(target) and not (mode & stat.S_IWUSR and os.access(target, os.W_OK)):
            raise PermissionError
        os.chmod(draft, mode | RUNNABLE if executable else mode)
        os.replace(draft, target)
    except OSError as error:
        raise ValueError(
            _("cannot write {path}: {reason}", path=path, reason=reason_for(error))
        ) from None
    finally:
        with suppress(OSError):
            os.remove(draft)


def reason_for(error: OSError) -> str:
    """Why a file could not be read or written, in the user's language where that is known."""
    if isinstance(error, FileNotFoundError):
        return _("there is no such file or folder")
    if isinstance(error, IsADirectoryError):
        return _("it is a folder")
    if isinstance(error, PermissionError):
        return _("it is read-only, open in another program, or not yours to use")
    if error.errno == errno.ENOSPC:
        return _("the disk is full")
    return error.strerror or str(error)


def is_same_file(first: Path | int, second: Path) -> bool:
    """Whether two names, of files that need not exist yet, lead to one file."""
    try:
        return os.path.samestat(os.stat(first), os.stat(second))
    except OSError:
        return not isinstance(first, int) and os.path.realpath(first) == os.path.realpath(second)
