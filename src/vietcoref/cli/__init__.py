"""The `vietcoref` command: one module a subcommand, each thin over the public API."""

from typing import Any

import click

from vietcoref.cli.convert import convert
from vietcoref.cli.relations import relations
from vietcoref.cli.resolve import resolve
from vietcoref.cli.rewrite import rewrite
from vietcoref.cli.score import score
from vietcoref.cli.sentences import sentences
from vietcoref.cli.serve import serve
from vietcoref.cli.terminal import one_line, speak_utf8
from vietcoref.cli.train import train
from vietcoref.errors import VietcorefError


class _OneLineErrors(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        speak_utf8()
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except VietcorefError as error:
            raise click.ClickException(one_line(str(error))) from error
        except BrokenPipeError:
            raise  # click ends quietly, as `| head` expects
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(one_line(f"{place}{error.strerror or error}")) from error


@click.group(
    cls=_OneLineErrors,
    commands=[convert, relations, resolve, rewrite, score, sentences, serve, train],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="vietcoref")
def main() -> None:
    """Coreference resolution for Vietnamese."""
