"""The program's entry point."""

import signal


def main() -> None:
    # Signals wait until the command line has been imported and can answer them.
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
    from wordladder import cli

    cli.main()


if __name__ == "__main__":
    main()
