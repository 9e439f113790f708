"""Answers on disk, so that a rerun does not pay twice. They hold numbers only: no text and no key."""

import hashlib
import json
import threading
from pathlib import Path
from typing import NamedTuple

from vietcoref.errors import InputError
from vietcoref.formats.writing import save
from vietcoref.methods.llm.reply import Clusters


class Answer(NamedTuple):
    clusters: Clusters
    was_cleaned: bool
    refused: int  # the unusable replies that came before it


class Cache:
    def __init__(self, folder: Path) -> None:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot keep the reply cache in {folder}: {error.strerror}") from error
        self._folder = folder
        self._writing = threading.Lock()

    def get(self, request: object) -> Answer | None:
        try:
            return Answer(**json.loads(self._path(request).read_bytes()))
        except (OSError, ValueError, TypeError):  # absent or damaged: either way it is asked for
            return None

    def put(self, request: object, answer: Answer) -> None:
        with self._writing:
            save([json.dumps(answer._asdict())], self._path(request))

    def _path(self, request: object) -> Path:
        return self._folder / f"{hashlib.sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()}.json"
