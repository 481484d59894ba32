"""The engines that run on this machine."""

from __future__ import annotations

import logging
import os
from typing import Any

from wordladder.engines.base import ONE_THREAD, Engine, Layout
from wordladder.engines.job_spec import Dataset, JobSpec, added_counters
from wordladder.engines.patches.common import Options
from wordladder.engines.patches.inline import InlineRunner
from wordladder.engines.scratch import Scratch
from wordladder.forks import no_fork
from wordladder.jobs.kernels.records import parts_in

log = logging.getLogger("wordladder")

# Above this many shuffled bytes, a second core gains more than starting processes costs. The
# inline runner also sorts in memory, which takes about four times as many bytes.
_INLINE_UP_TO = 12_000_000
# `sort` can order this much of a mapper's output in its buffer, with no temporary file.
_BYTES_A_TASK = 120_000_000


class MachineEngine(Engine):
    def _launch_here(self, runner_class: type, job: JobSpec, **options: Any) -> Dataset:
        inputs = [path for dataset in job.inputs for path in dataset.files]
        for path in inputs:
            os.stat(path)  # mrjob takes a missing file for an empty one
        output = self.scratch.new_path("output")
        # Tasks share this file system, so side files are read where they are.
        side = [
            argument
            for flag, dataset in job.side_files
            for path in dataset.files
            for argument in (flag, path)
        ]
        with self._make_runner(
            runner_class,
            job,
            input_paths=inputs,
            extra_args=[*job.args, *side, *["--gzip"] * bool(job.csv_header)],
            output_dir=output,
            parts=job.parts,
            **options,
        ) as runner:
            runner.run()
        return Dataset(job.key, parts_in(output), counters=added_counters(runner.counters()))


class InlineEngine(MachineEngine):
    def _open(self) -> None:
        self.scratch = Scratch(self._settle(InlineRunner)[1]["local_tmp_dir"], self.cleanup)

    def layout(self, job: JobSpec) -> Layout:
        return Layout("inline", tasks := self.tasks or 1, job.parts or tasks)

    def _launch(self, job: JobSpec, output: str | None) -> Dataset:
        return self._launch_here(InlineRunner, job, mrjob_cls=job.job_class, tasks=self.tasks or 1)


class LocalEngine(MachineEngine):
    _settled: Options | None = None

    @property
    def _local(self) -> tuple[type, Options]:
        with no_fork:
            from wordladder.engines.patches.local import LocalRunner

        if self._settled is None:
            self._settled = self._settle(LocalRunner)[1]
        return LocalRunner, self._settled

    def _open(self) -> None:
        self.scratch = Scratch(self._local[1]["local_tmp_dir"], self.cleanup)

    def layout(self, job: JobSpec) -> Layout:
        return Layout("local", tasks := self._tasks(job), job.parts or tasks)

    def _cores(self) -> int:
        return int(self._local[1]["num_cores"] or _usable_cores())

    def _tasks(self, job: JobSpec) -> int:
        return self.tasks or self._cores() * (job.size // (self._cores() * _BYTES_A_TASK) + 1)

    def _launch(self, job: JobSpec, output: str | None) -> Dataset:
        runner_class, cores = self._local[0], self._cores()
        # Without this, mrjob's `import distutils` loads all of setuptools in every task.
        environment = {"SETUPTOOLS_USE_DISTUTILS": "stdlib", **ONE_THREAD}
        if path := os.environ.get("PYTHONPATH"):  # tasks run in other folders
            environment["PYTHONPATH"] = os.pathsep.join(
                map(os.path.abspath, path.split(os.pathsep))
            )
        return self._launch_here(
            runner_class,
            job,
            class_name=job.job_class.__name__,
            num_cores=cores,
            tasks=self._tasks(job),
            uneven_step=job.uneven_step,
            cmdenv=environment,
        )


class FittingEngine(InlineEngine, LocalEngine):
    """Runs each job inline, or on the local runner if it is too large for that."""

    def layout(self, job: JobSpec) -> Layout:
        return (InlineEngine if job.size <= _INLINE_UP_TO else LocalEngine).layout(self, job)

    def _launch(self, job: JobSpec, output: str | None) -> Dataset:
        if job.size <= _INLINE_UP_TO:
            return InlineEngine._launch(self, job, output)
        log.debug("%s is large, so it runs on the local runner", job.title)
        return LocalEngine._launch(self, job, output)


def _usable_cores() -> int:
    """At most 16, since each task of a round holds the frontier."""
    affinity = getattr(os, "sched_getaffinity", None)
    return min(16, len(affinity(0)) if affinity else os.cpu_count() or 1)
