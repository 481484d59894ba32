"""The program's entry point."""

import atexit
import gc
import os
import signal


def main() -> None:
    # Signals wait until the command line has been imported and can answer them.
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
    gc.set_threshold(1_000_000)  # imports and searches make many objects, and hardly any garbage
    # Python would end by freeing every object, which is a twentieth of one query. Exit handlers
    # run in reverse order, so this one stops the process after all later ones have run.
    status: list[int] = []
    atexit.register(lambda: status and os._exit(*status))
    from wordladder import cli

    status.append(cli.main())
    raise SystemExit(*status)


if __name__ == "__main__":
    main()
