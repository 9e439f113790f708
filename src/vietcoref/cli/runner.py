"""Runs a job over every input document and writes the results: the body of each command that streams."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import click

from vietcoref.cli import sinks
from vietcoref.cli.journal import Journal, fingerprint
from vietcoref.cli.output import Output
from vietcoref.cli.terminal import harmless, tell
from vietcoref.document import Document
from vietcoref.errors import MissingExtraError, ModelError, VietcorefError
from vietcoref.formats import Inputs, Writer, json_files
from vietcoref.formats.reading import Entry
from vietcoref.formats.writer import left_out
from vietcoref.formats.writing import encoded, save
from vietcoref.resolver import Resolver

Job = Callable[[Document], Document]

FAILED = 1
SOME_SKIPPED = 3


def run(inputs: Inputs, output: Output, job: Job = lambda document: document, resolver: Resolver | None = None) -> None:
    """Stream `inputs` through `job` into `output`, in order, and on all of a resolver's cores if one is given.

    A record that cannot be read, processed or written is reported and skipped, and the exit status says so.
    A run into a file or folder resumes where a killed one stopped.
    """
    progress = _Run(inputs, output, job, resolver)
    if output.path is None or sinks.is_stream(output):
        progress.to_stream()
    else:
        sinks.check_target(output.path, inputs)
        progress.to_disk(output.path.resolve())
    if progress.skipped > 1:
        tell(f"{progress.skipped:,} skipped, {progress.written:,} written")
    if progress.skipped:
        click.get_current_context().exit(SOME_SKIPPED if progress.written else FAILED)


class _Outcome(NamedTuple):
    content: str = ""
    problem: str | None = None
    left_out: tuple[str, ...] = ()
    label: str = ""


class _Run:
    def __init__(self, inputs: Inputs, output: Output, job: Job, resolver: Resolver | None) -> None:
        self.written = self.skipped = 0
        self._inputs, self._output, self._job, self._resolver = inputs, output, job, resolver
        self._on_terminal = output.path is None and sys.stdout.isatty()
        writer = output.writer
        self._spools = not isinstance(writer, Writer) or output.is_folder
        self._writer = writer if isinstance(writer, Writer) and not self._spools else json_files.LINES_WRITER
        self._noted: set[str] = set()

    def to_stream(self) -> None:
        with sinks.opened_stream(self._output) as stream:
            for piece in self._spooled_pieces() if self._spools else self._pieces():
                stream.write(encoded(piece))
                stream.flush()

    def to_disk(self, path: Path) -> None:
        context = click.get_current_context()
        run = fingerprint(str(context.command.name), context.params, self._inputs)
        with contextlib.closing(Journal(path)) as journal:
            self._resume(journal, run)
            for content, problem in self._outcomes():
                journal.add(encoded(content), problem)
            if self._has_failed():
                journal.discard()
            elif not self._spools:
                journal.finish(encoded(self._ending()), path)
            else:
                documents = sinks.Spool(journal.path)
                if self._output.is_folder:
                    sinks.fill_folder(documents, path, self._output, self._inputs)
                else:
                    save(self._output.writer.write(documents), path)
                journal.discard()

    def _resume(self, journal: Journal, run: str | None) -> None:
        for problem in journal.recover(run):
            self._count(problem)
        if self.written or self.skipped:
            tell(f"Note: resuming {journal.path.name} after {self.written + self.skipped:,} records")
        elif journal.was_begun:
            tell(f"Note: starting afresh, as {journal.path.name} is not known to be from the same input and options")

    def _pieces(self) -> Iterator[str]:
        yield from (content for content, _ in self._outcomes())
        if not self._has_failed():
            yield self._ending()

    def _spooled_pieces(self) -> Iterator[str]:
        with sinks.temporary_spool() as spool:
            save(self._pieces(), spool.path)
            if not self._has_failed():
                pieces = self._output.writer.write(spool)
                yield from map(harmless, pieces) if self._on_terminal else pieces

    def _outcomes(self) -> Iterator[tuple[str, str | None]]:
        """For each record still to do, what it adds to the output, and its problem if it has one."""
        done = self.written + self.skipped
        entries = islice(enumerate(self._inputs.entries(), 1), done, None)
        outcomes = self._resolver.map(self._process, entries) if self._resolver else map(self._process, entries)
        with self._progress_bar(done) as advance:
            for outcome in outcomes:
                lead = self._writer.separator if self.written else self._writer.header
                self._count(outcome.problem)
                if details := [detail for detail in outcome.left_out if detail not in self._noted]:
                    self._noted.update(details)
                    tell(f"Note: {self._output.format} has no place for {', '.join(details)}, as in {outcome.label}")
                yield "" if outcome.problem else lead + outcome.content, outcome.problem
                advance()

    def _process(self, numbered: tuple[int, Entry]) -> _Outcome:
        number, entry = numbered
        place = entry.place
        try:
            document = entry.parse()
            if document.id is not None:
                place += f", {document.label}"
            document = self._job(document)
            losses = tuple(left_out(self._output.writer, document))
            return _Outcome(self._rendered(document, number), None, losses, document.label)
        except (MissingExtraError, ModelError):
            raise  # every other document would fail alike
        except VietcorefError as error:
            return _Outcome(problem=f"{place}: {error}")

    def _rendered(self, document: Document, number: int) -> str:
        if self._spools:
            if isinstance(self._output.writer, Writer):
                self._output.writer.render(document, number)  # refuse now what it would refuse at the end
        elif self._on_terminal:
            coloured = self._writer.coloured
            return coloured(document, number) if coloured else harmless(self._writer.render(document, number))
        return self._writer.render(document, number)

    @contextlib.contextmanager
    def _progress_bar(self, done: int) -> Iterator[Callable[[], object]]:
        # Results that scroll by on the same terminal are progress enough, and a bar would break their lines.
        if not sys.stderr.isatty() or (self._on_terminal and not self._spools):
            yield lambda: None
            return
        from tqdm import tqdm

        with tqdm(initial=done, unit=" documents", leave=False) as bar:
            yield bar.update

    def _count(self, problem: str | None) -> None:
        if problem:
            self.skipped += 1
            tell(f"Error: {problem}")
        else:
            self.written += 1

    def _ending(self) -> str:
        return self._writer.footer if self.written else self._writer.header + self._writer.footer

    def _has_failed(self) -> bool:
        return self.skipped > 0 and not self.written
