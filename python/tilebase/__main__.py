"""The ``tilebase`` command."""

import signal
import sys

from ._tilebase import run_command


def main() -> int:
    # Python's handler would hold Ctrl-C back until the command is done.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["tilebase", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
