"""The `msa-debias` command, which reports bad input and Ctrl-C in one line each."""

import signal
import sys
from collections.abc import Sequence

from msa_debias.core.allocator import reuse_freed_memory
from msa_debias.core.errors import InputError


def main(argv: Sequence[str] | None = None) -> None:
    """Run the command line. By default the arguments are the process's own."""
    reuse_freed_memory()
    try:
        # Imported here, because the libraries take seconds and Ctrl-C may come meanwhile.
        from msa_debias.commands.dispatch import run

        run(argv)
    except InputError as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt as interrupt:
        print(f"\n{str(interrupt) or 'Stopped.'}", file=sys.stderr)
        sys.exit(128 + signal.SIGINT)
