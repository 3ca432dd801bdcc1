"""Write a file so that a failure leaves the old one whole."""

import os
import shutil
import sys
import uuid
from pathlib import Path

from cogame.errors import FileError


def save_text(path: str | Path, text: str, encoding: str = "utf-8") -> None:
    """Write beside the file and then swap, or write to standard output for "-"."""
    if str(path) == "-":
        sys.stdout.write(text)
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        if Path(path).exists() and not Path(path).is_file():  # a pipe or a device can't be swapped
            Path(path).write_text(text, encoding)
            return
        try:
            with open(draft, "xb") as file:
                file.write(text.encode(encoding))
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, UnicodeError) as error:
        raise FileError(f"{path} was not written: {getattr(error, 'strerror', error)}.") from None
