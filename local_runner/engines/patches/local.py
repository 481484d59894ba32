"""mrjob's local runner: tasks run as processes, one a core, and `sort` does the shuffle."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from typing import Any, BinaryIO

from wordladder.engines.children import Children
from wordladder.engines.patches.common import hiding_pyspark
from wordladder.engines.patches.simulated import SimulatedRunner

with hiding_pyspark():
    from mrjob.local import LocalMRJobRunner


class LocalRunner(SimulatedRunner, LocalMRJobRunner):  # type: ignore[misc]
    def _run(self) -> None:
        """Mends: mrjob leaves its tasks running when it is interrupted."""
        with Children() as self._children:
            super()._run()

    def _run_multiple(
        self, funcs: Iterable[Callable[[], None]], num_processes: None = None
    ) -> None:
        """Mends: from Python 3.14, mrjob's process pool imports the caller's script again.

        The tasks are processes already, so threads are enough to wait for them.
        """
        with ThreadPoolExecutor(self._num_cores()) as pool:
            try:
                running = {pool.submit(func) for func in funcs}
                while running:
                    # A signal that lands on another thread is handled only when this one wakes.
                    done, running = wait(running, timeout=0.2, return_when=FIRST_EXCEPTION)
                    for task in done:
                        task.result()
            except BaseException:
                self._children.stop()
                raise

    def _invoke_task_func(
        self, task_type: str, step_num: int, task_num: int
    ) -> Callable[..., None]:
        """Mends: see `_run`. A task is started as one of the children that it ends."""
        command = self._substep_args(step_num, task_type)

        def run_task(
            stdin: BinaryIO, stdout: BinaryIO, stderr: BinaryIO, folder: str, env: dict[str, str]
        ) -> None:
            said = self._call(task_type, command, stdin=stdin, stdout=stdout, cwd=folder, env=env)
            stderr.write(said)  # mrjob reads the counters from it

        return run_task

    def _sort_input_func(self) -> Callable[[list[str], str], None]:
        """Mends: when `sort` fails, as on a full disk, mrjob tries again all in memory."""

        def sort(input_paths: list[str], output_path: str) -> None:
            command = self._opts["sort_bin"] or ["sort", "-S", "512M"]
            env = {**os.environ, "LC_ALL": "C", "TMPDIR": self._get_local_tmp_dir()}
            with open(output_path, "wb") as output:
                self._call("sort", [*command, *input_paths], stdout=output, env=env)

        return sort

    def _call(self, role: str, command: list[str], **options: Any) -> bytes:
        """Runs a command to its end, and gives its standard error."""
        child = self._children.start(command, stderr=subprocess.PIPE, **options)
        said = child.communicate()[1]
        if child.returncode:
            text = said.decode(errors="replace")
            raise ChildProcessError(f"a {role} ended with status {child.returncode}\n{text}")
        return said
