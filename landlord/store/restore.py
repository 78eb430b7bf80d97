"""Putting a backup in the place of a database."""

import os
import sqlite3
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

from landlord.store import backup
from landlord.store.copying import CannotCopy, copy
from landlord.store.errors import CannotOpen, StorageError
from landlord.store.opening import locate, lock_file, open_database


async def restore(saved: Path, db: str) -> Path | None:
    """Return the folder that now holds the replaced files, if there were any. Raises CannotOpen, with one line."""
    target = locate(db)
    try:
        if isinstance(target, Path):
            return _restore_file(saved.resolve(), target)
        await _restore_rows(saved.resolve(), db)
    except (OSError, sqlite3.Error, StorageError, CannotCopy) as error:
        raise CannotOpen(f"cannot restore {saved}: {getattr(error, 'strerror', error)}") from None
    return None


def _restore_file(saved: Path, target: Path) -> Path | None:
    """Nothing is migrated, so the release that made the backup can serve it again."""
    if target.is_dir():
        raise CannotOpen(f"the database {target} is a folder")
    if target.exists() and saved.exists() and saved.samefile(target):
        raise CannotOpen(f"{saved} is the database itself")
    with tempfile.TemporaryDirectory(prefix=".landlord-restore-", dir=target.parent) as folder:
        partial = _checked_copy(saved, folder)
        with lock_file(target, f"a server is using the database {target}: stop it first"):
            _give_to_owner([partial, Path(f"{target}.lock")], target if target.exists() else target.parent)
            kept = _move_away(target)
            partial.replace(target)
            backup.sync_folder(target.parent)
    return kept


async def _restore_rows(saved: Path, url: str) -> None:
    async with AsyncExitStack() as stack:
        partial = _checked_copy(saved, stack.enter_context(tempfile.TemporaryDirectory(prefix="landlord-restore-")))
        stack.push_async_callback((source := await open_database(str(partial))).close)
        stack.push_async_callback((target := await open_database(url)).close)
        await copy(source, target, lambda table, rows: None)


def _checked_copy(saved: Path, folder: str) -> Path:
    partial = Path(folder, "partial.db")
    partial.touch(0o600)
    backup.copy_file(saved, partial)
    backup.finish(partial)
    return partial


def _move_away(target: Path) -> Path | None:
    """The logs too, or SQLite would lay them over the restored file. The file goes first, so it never lacks them."""
    found = [path for end in ("", "-wal", "-shm", "-journal") if (path := Path(f"{target}{end}")).exists()]
    if not found:
        return None
    kept = Path(tempfile.mkdtemp(prefix=time.strftime("replaced-%Y%m%d-%H%M%S-"), dir=target.parent))
    for path in found:
        path.rename(kept / path.name)
    backup.sync_folder(kept)
    backup.sync_folder(target.parent)
    return kept


def _give_to_owner(paths: list[Path], model: Path) -> None:
    """After `sudo landlord restore`, the server's own user must be able to open them."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = model.stat()
        for path in paths:
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
