"""The `vietcoref` command: one module a subcommand, each thin over the public API."""

from typing import Any

import click

from vietcoref.cli.resolve import resolve
from vietcoref.cli.score import score
from vietcoref.cli.train import train
from vietcoref.errors import VietcorefError


class _OneLineErrors(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except VietcorefError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise  # click ends quietly, as `| head` expects
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}") from error


@click.group(
    cls=_OneLineErrors, commands=[resolve, score, train], context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="vietcoref")
def main() -> None:
    """Coreference resolution for Vietnamese."""
