"""mrjob's inline runner: tasks run one after another in this process."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, BinaryIO

from mrjob.inline import InlineMRJobRunner

from wordladder.engines.patches.simulated import SimulatedRunner


class InlineRunner(SimulatedRunner, InlineMRJobRunner):  # type: ignore[misc]
    def _invoke_task_func(
        self, task_type: str, step_num: int, task_num: int
    ) -> Callable[..., None]:
        """Mends: mrjob swaps the process's streams, folder and environment, breaking threads."""

        def run_task(stdin: BinaryIO, stdout: BinaryIO, stderr: BinaryIO, *_: Any) -> None:
            task = self._mrjob_cls(self._args_for_task(step_num, task_type))
            task.sandbox(stdin, stdout, stderr).execute()

        return run_task

    def _env_for_task(self, *_: Any) -> dict[str, str]:
        """Gains: 7% of a small round. Inline tasks use this process's environment as it is."""
        return {}

    def _create_dist_cache_dir(self, step_num: int) -> None:
        """Gains: see `_setup_working_dir`. Inline tasks need no copy of the job's script."""

    def _setup_working_dir(self, task_type: str, step_num: int, task_num: int) -> None:
        """Gains: 9% of a small round. Inline tasks get absolute paths, so need no folder."""
