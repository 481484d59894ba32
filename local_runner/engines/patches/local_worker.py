"""A process that runs tasks of one job, one after another, for the local runner.

    python local_worker.py SCRIPT CLASS

Each line of standard input asks for a task, in JSON. `DONE` is printed when that task has ended. If
it fails, the process ends with its traceback.

Saves: the start of Python and the import of mrjob, for every task but a core's first.
"""

from __future__ import annotations

import gc
import json
import os
import runpy
import sys

DONE = b"\x1dthe task is done\n"


def serve(script: str, class_name: str) -> None:
    gc.set_threshold(1_000_000)  # tasks make many small containers, and few reference cycles
    job_class = runpy.run_path(script)[class_name]
    for line in sys.stdin.buffer:
        args, (source, output, errors), folder, env = json.loads(line)
        os.chdir(folder)
        os.environ.update(env)
        with open(source, "rb") as stdin, open(output, "wb") as stdout, open(errors, "wb") as log:
            job_class(args).sandbox(stdin, stdout, log).execute()
        os.write(sys.stdout.fileno(), DONE)
        gc.collect()  # a job refers to itself, and would keep all that the task held


if __name__ == "__main__":
    serve(*sys.argv[1:])
