"""A `.partial` file that a killed run can go on with.

Beside it lies a journal: the run's fingerprint, then a line for each record that was dealt with, giving the size and
checksum of what it added. A later run keeps as much as both files agree on.
"""

import hashlib
import json
import sys
import zlib
from collections.abc import Iterator, Mapping
from importlib.metadata import version
from pathlib import Path

from vietcoref.errors import InputError
from vietcoref.formats import Inputs
from vietcoref.formats.reading import STANDARD_STREAM

_WITHOUT_EFFECT = ("paths", "output", "threads")


def fingerprint(command: str, options: Mapping[str, object], inputs: Inputs) -> str | None:
    """A digest of all that decides a run's output. A pipe can be read only once, so it has none."""
    if any(path == STANDARD_STREAM or not path.is_file() for path, _ in inputs.files):
        return None
    chosen = {name: value for name, value in options.items() if name not in _WITHOUT_EFFECT}
    files = [(name, path.suffix, _contents(path)) for path, name in inputs.files]
    facts = json.dumps([version("vietcoref"), command, chosen, files], sort_keys=True, default=_contents)
    return hashlib.sha256(facts.encode()).hexdigest()


class Journal:
    def __init__(self, output: Path) -> None:
        self.path = output.with_name(f"{output.name}.partial")
        self._log_path = output.with_name(f"{output.name}.partial.journal")
        self._file = self.path.open("a+b")
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError as error:
                self._file.close()
                raise InputError(f"{self.path}: another run is writing this file") from error
        self._log = self._log_path.open("a+b")
        self.was_begun = self._file.tell() > 0

    def recover(self, run: str | None) -> Iterator[str | None]:
        """For each record that this same run has dealt with, its problem or None. The rest is then cut off."""
        self._file.seek(0)
        self._log.seek(0)
        heading = f"{run}\n".encode()
        kept = logged = 0
        if run and self._log.readline() == heading:
            logged = len(heading)
            for line in self._log:
                try:
                    size, checksum, problem = json.loads(line)
                except ValueError:
                    break
                if not line.endswith(b"\n") or zlib.crc32(self._file.read(size)) != checksum:
                    break
                kept, logged = kept + size, logged + len(line)
                yield problem
        for file, size in ((self._file, kept), (self._log, logged)):
            file.seek(size)
            file.truncate()
        if not logged:
            self._log.write(heading)

    def add(self, content: bytes, problem: str | None = None) -> None:
        self._file.write(content)
        self._file.flush()
        self._log.write(json.dumps([len(content), zlib.crc32(content), problem]).encode() + b"\n")
        self._log.flush()

    def finish(self, footer: bytes, output: Path) -> None:
        self._file.write(footer)
        self.close()
        self.path.replace(output)
        self._log_path.unlink()

    def discard(self) -> None:
        self.close()
        self.path.unlink()
        self._log_path.unlink()

    def close(self) -> None:
        self._file.close()
        self._log.close()


def _contents(value: object) -> object:
    """A path counts by what it holds, so that an edited input or a retrained model is another run."""
    if not isinstance(value, Path):
        return repr(value)
    if value.is_dir():
        return [(path.name, _contents(path)) for path in sorted(value.iterdir()) if path.is_file()]
    if not value.is_file():
        return str(value)
    with value.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
