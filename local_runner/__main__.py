"""The program's entry point."""

import gc
import signal


def main() -> None:
    # Signals wait until the command line has been imported and can answer them.
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
    gc.set_threshold(1_000_000)  # imports and searches make many objects, and hardly any garbage
    from wordladder import cli

    status = cli.main()
    gc.freeze()  # or else Python would look through every object once more, as it exits
    raise SystemExit(status)


if __name__ == "__main__":
    main()
