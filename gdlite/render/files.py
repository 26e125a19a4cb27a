"""Writing a file whole or not at all."""

from __future__ import annotations

import os
from contextlib import suppress


def write(path: str | os.PathLike[str], content: bytes) -> None:
    target = os.path.realpath(path)
    draft = f"{target}.{os.getpid()}.part"
    try:
        with open(draft, "xb") as file:
            file.write(content)
        os.replace(draft, target)
    except OSError as error:
        raise ValueError(f"cannot write {path}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            os.remove(draft)
