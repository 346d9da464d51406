"""The `sealbook` command."""

import signal
import sys

from . import _native


def main() -> None:
    """Runs the command line, and exits with its code."""
    # Python's handler only sets a flag, which nothing would read until the command ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.run_command_line(["sealbook", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
