"""Uploaded files, held in memory between their preview and their use. So a preview is a page with an address."""

import secrets
from collections.abc import Callable, Sequence
from threading import Lock
from typing import Any, TypeVar

from wartable.engine.refusals import Malformed
from wartable.formats.text import RULE

MAX_UPLOAD_BYTES = 200 * 2**20  # for the host, who may send a whole collection of unit files
MAX_UPLOADS = 100

T = TypeVar("T")
Files = Sequence[tuple[str, bytes]]  # each with its name


class Upload:
    def __init__(self, files: Files) -> None:
        self.files = files
        self.size = sum(len(data) for _, data in files)
        self._read: dict[Callable[[Files], Any], Any] = {}

    @property
    def name(self) -> str:
        return self.files[0][0] if len(self.files) == 1 else f"{len(self.files):,} files"

    def read(self, reader: Callable[[Files], T]) -> T:
        """What a reader makes of the files, worked out once."""
        if reader not in self._read:
            self._read[reader] = reader(self.files)
        result: T = self._read[reader]
        return result


class PendingUploads:
    def __init__(self) -> None:
        self._uploads: dict[str, Upload] = {}
        self._lock = Lock()

    def put(self, files: Files) -> str:
        """Returns an unguessable key. The oldest uploads make room."""
        key = secrets.token_urlsafe(12)
        with self._lock:
            held = self._uploads
            held[key] = Upload(files)
            while len(held) > MAX_UPLOADS or (len(held) > 1 and sum(u.size for u in held.values()) > MAX_UPLOAD_BYTES):
                del held[next(iter(held))]
        return key

    def get(self, key: str) -> Upload:
        upload = self._uploads.get(key)
        if not upload:
            raise Malformed("The server no longer holds that file. Choose it again.", RULE)
        if not upload.files:
            raise Malformed("Choose a file first.", RULE)
        return upload

    def drop(self, key: str) -> None:
        with self._lock:
            self._uploads.pop(key, None)
