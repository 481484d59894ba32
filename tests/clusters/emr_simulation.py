"""A simulation of Amazon EMR for tests. It is not AWS, and it is not Hadoop.

moto answers the S3, IAM and EMR calls on loopback, but never runs a step. A thread beside it runs
the mapper, combiner and reducer commands of each streaming step as local processes. That shows
that the right requests are sent and that the shipped files suffice on a bare interpreter. It says
nothing about permissions, quotas, bootstrap actions (never run), retries, counters or speed.

    with SimulatedEMR(python=bare_python) as emr:
        subprocess.run(command, env={**os.environ, **emr.env}, check=True)
        [cluster] = emr.clusters()
        assert cluster.state == "TERMINATED"

moto's state is global, so a process can have one simulation open at a time.
"""

import gzip
import io
import json
import logging
import os
import random
import re
import shlex
import shutil
import signal
import subprocess
import tempfile
import threading
import traceback
import zlib
from collections import defaultdict
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from unittest import mock

import boto3
from botocore.config import Config
from moto.core import DEFAULT_ACCOUNT_ID
from moto.core.base_backend import BackendDict
from moto.core.utils import utcnow
from moto.emr import models as moto_emr
from moto.server import ThreadedMotoServer
from werkzeug.wrappers import Request, Response

REGION = "us-west-2"
SERVICE_ROLE = "EMR_DefaultRole_V2"
INSTANCE_PROFILE = "EMR_EC2_DefaultRole"

# Two keys tell the calls of the code under test from those of the test and of the simulation.
_CALLER_KEY = "caller"
_OBSERVER_KEY = "observer"


@dataclass
class Cluster:
    id: str
    state: str
    request: dict  # the RunJobFlow request, as it was sent


@dataclass
class Step:
    id: str
    cluster_id: str
    name: str
    args: list
    state: str = "RUNNING"
    error: str = ""


class SimulatedEMR:
    """A context manager. Tasks find the interpreter `python` under the name `python3`.

    env      variables that send a process's boto3 here and nowhere else
    bucket   the name of an empty bucket
    steps    the steps started so far, in order
    actions  the IAM actions that calls made with `env` needed, such as "s3:PutObject"
    """

    bucket = "simulated-bucket"
    region = REGION

    def __init__(self, python):
        self._python = os.path.abspath(shutil.which(python) or python)
        self.steps = []
        self.actions = set()
        self._requests = {}
        self._held = False
        self._closed = False
        # Guards moto's EMR objects too, so that no caller sees a half-made change.
        self._changed = threading.Condition()

    def __enter__(self):
        with ExitStack() as stack:
            self._scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="emr-")))
            (self._scratch / "bin").mkdir()
            launcher = self._scratch / "bin" / "python3"
            # A link would hide a virtual environment from its own interpreter.
            launcher.write_text(f'#!/bin/sh\nexec {shlex.quote(self._python)} "$@"\n')
            launcher.chmod(0o755)

            self._start_moto(stack)
            self._s3 = self.client("s3")
            self._create_bucket_and_roles()

            worker = threading.Thread(target=self._run_steps, daemon=True)
            worker.start()
            stack.callback(self._stop, worker)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *exception):
        self._stack.close()

    def client(self, service):
        """Return a boto3 client whose calls are left out of `actions`."""
        with mock.patch.dict(os.environ, self.env):
            return boto3.Session(_OBSERVER_KEY, "dummy", region_name=REGION).client(
                service, endpoint_url=self.env["AWS_ENDPOINT_URL"], config=Config(proxies={})
            )

    def clusters(self):
        """Return every cluster ever created, oldest first."""
        with self._changed:
            found = {cluster.id: cluster for cluster in self._moto_clusters()}
            return [Cluster(id, found[id].state, sent) for id, sent in self._requests.items()]

    def hold_steps(self):
        """Keep steps that start from now on RUNNING, until released or their cluster ends."""
        with self._changed:
            self._held = True

    def release_steps(self):
        with self._changed:
            self._held = False
            self._changed.notify_all()

    def wait_for_step(self, timeout=60):
        """Wait until a step is RUNNING, and return it. Call `hold_steps` first, or it may pass."""
        with self._changed:
            if not self._changed.wait_for(
                lambda: self.steps and self.steps[-1].state == "RUNNING", timeout
            ):
                raise TimeoutError(f"no step was submitted in {timeout} seconds")
            return self.steps[-1]

    def _start_moto(self, stack):
        request_log = logging.getLogger("werkzeug")
        stack.callback(request_log.setLevel, request_log.level)
        request_log.setLevel(logging.ERROR)

        plain_status = moto_emr.Step.status.fget
        status = property(lambda step: plain_status(step) | getattr(step, "extra_status", {}))
        stack.enter_context(mock.patch.object(moto_emr.Step, "status", status))

        stack.callback(BackendDict.reset)
        server = ThreadedMotoServer("127.0.0.1", port=0, verbose=False)
        server.start()
        stack.callback(server._server.server_close)
        stack.callback(server.stop)
        self._moto = server._server.app
        server._server.app = Request.application(self._answer)

        endpoint = f"http://127.0.0.1:{server.get_host_and_port()[1]}"
        self.env = {
            "AWS_ACCESS_KEY_ID": _CALLER_KEY,
            "AWS_SECRET_ACCESS_KEY": "dummy",
            "AWS_SESSION_TOKEN": "dummy",
            "AWS_DEFAULT_REGION": REGION,
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_CONFIG_FILE": os.devnull,
            "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
            "BOTO_CONFIG": os.devnull,
            "AWS_IGNORE_CONFIGURED_ENDPOINT_URLS": "false",
            "AWS_ENDPOINT_URL": endpoint,
            # A service's own variable, if the developer has one, would beat the general one.
            **{f"AWS_ENDPOINT_URL_{name}": endpoint for name in ("EC2", "EMR", "IAM", "S3", "STS")},
            "no_proxy": "127.0.0.1",
        }

    def _create_bucket_and_roles(self):
        self._s3.create_bucket(
            Bucket=self.bucket, CreateBucketConfiguration={"LocationConstraint": REGION}
        )
        iam = self.client("iam")
        for role, service in (SERVICE_ROLE, "elasticmapreduce"), (INSTANCE_PROFILE, "ec2"):
            trust = {
                "Effect": "Allow",
                "Action": "sts:AssumeRole",
                "Principal": {"Service": f"{service}.amazonaws.com"},
            }
            policy = json.dumps({"Version": "2012-10-17", "Statement": [trust]})
            iam.create_role(RoleName=role, AssumeRolePolicyDocument=policy)
        iam.create_instance_profile(InstanceProfileName=INSTANCE_PROFILE)
        iam.add_role_to_instance_profile(
            InstanceProfileName=INSTANCE_PROFILE, RoleName=INSTANCE_PROFILE
        )

    def _stop(self, worker):
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        worker.join()

    def _moto_clusters(self):
        for backend in moto_emr.emr_backends[DEFAULT_ACCOUNT_ID].values():
            yield from backend.clusters.values()

    def _answer(self, request):
        """Pass a request to moto, noting it and making up for what moto's EMR leaves out."""
        signature = re.search(
            r"Credential=(.+?)/\d+/.+?/(.+?)/", request.headers.get("Authorization", "")
        )
        if not signature:
            return self._moto
        key, service = signature.groups()
        body = request.get_data()
        action = _iam_action(service, request)
        if key != _OBSERVER_KEY:
            self.actions.add(f"{service}:{action}")

        def ask_moto():
            stream = {"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(len(body))}
            return Response.from_app(self._moto, request.environ | stream, buffered=True)

        if service != "elasticmapreduce":
            return ask_moto()

        sent = json.loads(body)
        with self._changed:
            ended = {c.id for c in self._moto_clusters() if c.state.startswith("TERMINATED")}
            if action == "AddJobFlowSteps" and sent["JobFlowId"] in ended:
                error = {"__type": "ValidationException", "message": "The cluster has ended."}
                return Response(json.dumps(error), status=400)
            response = ask_moto()
            if action == "RunJobFlow" and response.status_code == 200:
                self._adopt_cluster(json.loads(response.get_data())["JobFlowId"], sent)
            for cluster in self._moto_clusters():
                if cluster.state.startswith("TERMINATED"):
                    self._cancel_steps(cluster, "JobSpec terminated")
            self._changed.notify_all()
            return response

    def _adopt_cluster(self, cluster_id, request):
        self._requests[cluster_id] = request
        [cluster] = (c for c in self._moto_clusters() if c.id == cluster_id)
        # moto ends a transient cluster at once, before mrjob can add its steps.
        if cluster.state == "TERMINATED":
            cluster.state, cluster.end_datetime = "STARTING", None
        # mrjob needs Hadoop's version to name the settings of a map-only step.
        for application in cluster.applications:
            if application.name.lower() == "hadoop":
                application.version = "3.4.1"

    def _cancel_steps(self, cluster, reason):
        for submitted in cluster.steps:
            if submitted.state in ("PENDING", "RUNNING"):
                self._end_step(submitted, "CANCELLED", reason)

    def _end_step(self, submitted, state, reason=None):
        submitted.state = state
        submitted.last_state_change_reason = reason
        submitted.end_date_time = utcnow()
        for step in self.steps:
            if step.id == submitted.id:
                step.state = state

    def _next_step(self):
        for cluster in self._moto_clusters():
            for submitted in cluster.steps:
                if submitted.state in ("PENDING", "RUNNING"):
                    return cluster, submitted
        return None

    def _run_steps(self):
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._closed or self._next_step())
                if self._closed:
                    return
                cluster, submitted = self._next_step()
            self._run_step(cluster, submitted)

    def _run_step(self, cluster, submitted):
        def abandoned():
            return self._closed or submitted.state == "CANCELLED"

        step = Step(submitted.id, cluster.id, submitted.name, list(submitted.args))
        with self._changed:
            if abandoned():
                return
            submitted.state = cluster.state = "RUNNING"
            submitted.start()
            self.steps.append(step)
            self._changed.notify_all()
            self._changed.wait_for(lambda: abandoned() or not self._held)
            if abandoned():
                return

        storage = _Storage(self._s3, self._scratch / cluster.id)
        try:
            _StreamingJob(step.args, storage, self._scratch, abandoned).run()
        except _StepFailed as failure:
            step.error = str(failure)
        except Exception:
            # The caller would otherwise poll for ever.
            step.error = f"The simulation broke.\n{traceback.format_exc()}"

        if step.error:
            details = {"Reason": "Unknown Error.", "Message": step.error.splitlines()[0]}
            if cluster.log_uri:
                folder = f"{cluster.log_uri.rstrip('/')}/{cluster.id}/steps/{step.id}"
                details["LogFile"] = re.sub("^s3n:", "s3:", f"{folder}/stderr.gz")
                with suppress(self._s3.exceptions.ClientError):
                    storage.write(details["LogFile"], gzip.compress(step.error.encode()))

        with self._changed:
            if abandoned():
                return
            if step.error:
                submitted.extra_status = {"FailureDetails": details}
                self._end_step(submitted, "FAILED", details["Message"])
                if submitted.action_on_failure != "CONTINUE":
                    self._cancel_steps(cluster, "An earlier step failed")
            else:
                self._end_step(submitted, "COMPLETED")

            if step.error and submitted.action_on_failure.startswith("TERMINATE"):
                cluster.terminate()
                cluster.state = "TERMINATED_WITH_ERRORS"
            elif not any(other.state == "PENDING" for other in cluster.steps):
                cluster.state = "WAITING"
                if cluster.auto_terminate:
                    cluster.terminate()
            self._changed.notify_all()


def _iam_action(service, request):
    """Name the permission that a request needs. In S3 that is often not the operation's name."""
    if service != "s3":
        return request.headers.get("X-Amz-Target", "").rpartition(".")[2] or request.form["Action"]

    bucket, _, key = request.path[1:].partition("/")
    method, query = request.method, request.args
    if not bucket:
        return "ListAllMyBuckets"
    if key:
        if method == "DELETE":
            return "AbortMultipartUpload" if "uploadId" in query else "DeleteObject"
        return "GetObject" if method in ("GET", "HEAD") else "PutObject"
    if "delete" in query:
        return "DeleteObject"
    for word, subject in ("location", "BucketLocation"), ("lifecycle", "LifecycleConfiguration"):
        if word in query:
            return ("Get" if method == "GET" else "Put") + subject
    return {"PUT": "CreateBucket", "DELETE": "DeleteBucket"}.get(method, "ListBucket")


class _StepFailed(Exception):
    """The first line says what failed. Any others are a task's standard error."""


class _Storage:
    """S3, and a folder that stands in for one cluster's HDFS."""

    def __init__(self, s3, hdfs):
        self._s3 = s3
        self._hdfs = hdfs

    def _locate(self, uri):
        """Return the bucket, or None for HDFS, and the key."""
        if match := re.fullmatch(r"s3[an]?://([^/]+)/?(.*)", uri):
            return match.groups()
        return None, re.sub("^hdfs://[^/]*", "", uri).lstrip("/")

    def list(self, prefix):
        """Return the files whose URIs start with `prefix`."""
        bucket, start = self._locate(prefix)
        if bucket:
            pages = self._s3.get_paginator("list_objects_v2").paginate(Bucket=bucket, Prefix=start)
            keys = [item["Key"] for page in pages for item in page.get("Contents", [])]
        else:
            keys = [str(p.relative_to(self._hdfs)) for p in self._hdfs.rglob("*") if p.is_file()]
        return sorted(prefix + key[len(start) :] for key in keys if key.startswith(start))

    def under(self, uri):
        """Return the file at `uri`, or the files at any depth in that folder."""
        uri = uri.rstrip("/")
        return [found for found in self.list(uri) if f"{found}/".startswith(f"{uri}/")]

    def read(self, uri):
        bucket, key = self._locate(uri)
        if bucket:
            return self._s3.get_object(Bucket=bucket, Key=key)["Body"].read()
        return (self._hdfs / key).read_bytes()

    def write(self, uri, data):
        bucket, key = self._locate(uri)
        if bucket:
            self._s3.put_object(Bucket=bucket, Key=key, Body=data)
        else:
            _write_file(self._hdfs / key, data)


def _write_file(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def _join_lines(lines):
    return b"".join(line + b"\n" for line in lines)


class _StreamingJob:
    """One `hadoop-streaming` command line, run one task after another."""

    _OPTIONS = "-D -archives -cmdenv -combiner -files -input -mapper -output -partitioner -reducer"

    def __init__(self, args, storage, scratch, abandoned):
        if args[:1] != ["hadoop-streaming"]:
            raise _StepFailed(f"Only streaming steps are simulated, not {args}")
        self._options = defaultdict(list)
        for option, value in zip(args[1::2], args[2::2], strict=True):
            if option not in self._OPTIONS.split():
                raise _StepFailed(f"The option {option} is not simulated")
            self._options[option].append(value)
        self._conf = dict(setting.split("=", 1) for setting in self._options["-D"])
        self._key_fields = int(self._conf.get("stream.num.map.output.key.fields", 1))
        self._storage = storage
        self._scratch = scratch
        self._abandoned = abandoned

    def run(self):
        output = self._options["-output"][0].rstrip("/")
        if self._storage.under(output):
            raise _StepFailed(f"Output directory {output} already exists")
        splits = self._splits()
        with tempfile.TemporaryDirectory(dir=self._scratch) as folder:
            self._folder = Path(folder)
            self._download_files()
            parts = [
                self._run_task("mapper", number, lines, mapreduce_map_input_file=uri)
                for number, (uri, lines) in enumerate(splits)
            ]
            if reducers := int(self._conf.get("mapreduce.job.reduces", 1)):
                parts = self._shuffle_and_reduce(parts, reducers)
        for number, lines in enumerate(parts):
            self._storage.write(f"{output}/part-{number:05}", _join_lines(lines))
        self._storage.write(f"{output}/_SUCCESS", b"")

    def _listed(self, option):
        return [item for value in self._options[option] for item in value.split(",")]

    def _input_files(self):
        for path in self._listed("-input"):
            pattern = path.rstrip("/").split("/")
            found = False
            for uri in self._storage.list(re.split(r"[*?\[]", path.rstrip("/"))[0]):
                names = uri.split("/")
                if len(names) < len(pattern) or not all(map(fnmatchcase, names, pattern)):
                    continue
                # Hadoop hides the named file or folder as well as what is in it.
                if names[len(pattern) - 1].startswith(("_", ".")):
                    continue
                found = True
                inside = names[len(pattern) :]
                if inside == [""] or (inside and inside[0].startswith(("_", "."))):
                    continue
                if len(inside) > 1:
                    raise _StepFailed(f"Not a file: {path.rstrip('/')}/{inside[0]}")
                yield uri
            if not found:
                raise _StepFailed(f"Input path does not exist: {path}")

    def _splits(self):
        """Return a file name and some of its lines for each mapper."""
        files = []
        for uri in self._input_files():
            data = self._storage.read(uri)
            files.append(
                (uri, (gzip.decompress(data) if uri.endswith(".gz") else data).splitlines())
            )
        total = sum(len(lines) for _, lines in files)
        size = max(1, -(-total // int(self._conf.get("mapreduce.job.maps", 2))))
        return [
            (uri, lines[start : start + size])
            for uri, lines in files
            for start in range(0, max(1, len(lines)), size)
        ]

    def _download_files(self):
        cache = self._folder / "cache"
        cache.mkdir()
        for option in "-files", "-archives":
            for item in self._listed(option):
                uri, _, name = item.partition("#")
                uri = uri.rstrip("/")
                base_name = uri.rpartition("/")[2]
                target = cache / (name or base_name)
                files = [file for file in self._storage.under(uri) if not file.endswith("/")]
                if not files:
                    raise _StepFailed(f"File does not exist: {uri}")
                if option == "-archives":
                    archive = self._folder / "archives" / base_name
                    _write_file(archive, self._storage.read(uri))
                    shutil.unpack_archive(archive, target)
                else:
                    for file in files:
                        path = target / file[len(uri) + 1 :]
                        _write_file(path, self._storage.read(file))
                        # YARN leaves a checksum beside each file of a folder.
                        if path != target:
                            _write_file(path.with_name(f".{path.name}.crc"), b"crc\0\xff")
        # YARN's copies can be executed and cannot be changed.
        for path in cache.rglob("*"):
            if path.is_file():
                path.chmod(0o555)

    def _key(self, line):
        return b"\t".join(line.split(b"\t")[: self._key_fields])

    def _sorted(self, lines):
        # Shuffled first, so that a job which relies on the order of values shows it.
        return sorted(random.Random(0).sample(lines, len(lines)), key=self._key)

    def _shuffle_and_reduce(self, mapped, reducers):
        # The one partitioner that mrjob asks for, with SORT_VALUES, looks at the first field.
        by_first_field = bool(self._options["-partitioner"])
        partitions = [[] for _ in range(reducers)]
        for number, lines in enumerate(mapped):
            if lines and self._options["-combiner"]:
                lines = self._run_task("combiner", number, self._sorted(lines))
            for line in lines:
                key = line.partition(b"\t")[0] if by_first_field else self._key(line)
                partitions[zlib.crc32(key) % reducers].append(line)
        # Hadoop never starts the command of a reducer that has no input.
        return [
            self._run_task("reducer", number, self._sorted(lines)) if lines else []
            for number, lines in enumerate(partitions)
        ]

    def _run_task(self, role, number, lines, **task_conf):
        task = self._folder / f"{role}-{number}"
        shutil.copytree(self._folder / "cache", task / "work")
        (task / "stdin").write_bytes(_join_lines(lines))
        env = {
            "PATH": f"{self._scratch / 'bin'}:/usr/bin:/bin",
            "HOME": str(task),
            "LANG": "C.UTF-8",
            **{re.sub(r"\W", "_", name): value for name, value in self._conf.items()},
            "mapreduce_task_partition": str(number),
            "mapreduce_task_ismap": "false" if role == "reducer" else "true",
            **task_conf,
            **dict(setting.split("=", 1) for setting in self._options["-cmdenv"]),
        }
        [command] = self._options[f"-{role}"] or ["cat"]
        with (
            open(task / "stdin", "rb") as stdin,
            open(task / "stdout", "wb") as stdout,
            open(task / "stderr", "wb") as stderr,
        ):
            try:
                process = subprocess.Popen(
                    shlex.split(command),
                    cwd=task / "work",
                    env=env,
                    stdin=stdin,
                    stdout=stdout,
                    stderr=stderr,
                    start_new_session=True,
                )
            except OSError as error:
                raise _StepFailed(f"Cannot run the {role}: {error}") from error
        while process.returncode is None:
            if self._abandoned():
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.05)
        if process.returncode:
            log = (task / "stderr").read_text("utf-8", "replace")
            raise _StepFailed(f"The {role} failed with code {process.returncode}\n{log}")

        # Hadoop splits a line into key and value, and writes a tab between them even so.
        fields = self._key_fields if role == "mapper" else 1
        return [
            line if line.count(b"\t") >= fields else line + b"\t"
            for line in (task / "stdout").read_bytes().splitlines()
        ]
