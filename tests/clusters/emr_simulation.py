"""A simulation of Amazon EMR for tests. It is not AWS.

moto answers the S3, IAM and EMR calls on loopback, but never runs a step. A thread beside it starts
each step's command, as EMR's command-runner.jar does. In the Hadoop sandbox that command is real
Hadoop Streaming on real YARN, which reads and writes moto's S3 through S3A.

moto leaves out some of what AWS documents, so that is imitated here: the limit on a step's length,
cancelling a step, and a cluster that takes time to stop and uploads a last log as it does.
Permissions, quotas, bootstrap actions and EMR's own build of Hadoop are not simulated.

    with SimulatedEMR(run_steps=True) as emr:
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
import re
import socket
import subprocess
import tempfile
import threading
from contextlib import ExitStack
from dataclasses import dataclass
from unittest import mock

import boto3
from botocore.config import Config
from moto.core import DEFAULT_ACCOUNT_ID
from moto.core.base_backend import BackendDict
from moto.emr import models as moto_emr
from moto.server import ThreadedMotoServer
from werkzeug.wrappers import Request, Response

REGION = "us-west-2"
SERVICE_ROLE = "EMR_DefaultRole_V2"
INSTANCE_PROFILE = "EMR_EC2_DefaultRole"
# The reasons that AWS gives for a cluster's end.
IDLE = "Terminated according to the attached auto-termination policy after 600 idle seconds"
BY_USER = "Terminated by user request"

_SANDBOX_S3_PORT = 9090  # as in hadoop_sandbox/site.properties
# The key tells the calls of the code under test from those of the test and of Hadoop.
_CALLER_KEY = "caller"


@dataclass
class Cluster:
    id: str
    state: str
    request: dict  # the RunJobFlow request, as it was sent


class SimulatedEMR:
    """A context manager. With `run_steps` it needs the Hadoop sandbox.

    Without `run_steps`, a step stays RUNNING until it is cancelled or its cluster ends.

    env         variables that send a process's boto3 here and nowhere else
    bucket      the name of an empty bucket
    steps       moto's steps, in the order in which they were submitted
    actions     the IAM actions that calls made with `env` needed, such as "s3:PutObject"
    denied      the EMR calls to refuse, such as "AddTags"
    faults      for an action such as "DescribeStep", what goes wrong with its next calls: "busy"
                is status 503, "dropped" closes the connection, and "lost" does so after the work
    never_stop  whether a cluster that is told to end stays TERMINATING
    """

    bucket = "simulated-bucket"

    def __init__(self, run_steps):
        self._run_steps = run_steps
        self.steps = []
        self.actions = set()
        self.denied = set()
        self.faults = {}
        self.never_stop = False
        self._requests = {}
        self._closed = False
        # Guards moto's EMR objects too, so that no caller sees a half-made change.
        self._changed = threading.Condition()

    def __enter__(self):
        with ExitStack() as stack:
            self._start_moto(stack)
            self._s3 = self.client("s3")
            self._create_bucket_and_roles()
            if self._run_steps:
                worker = threading.Thread(target=self._work, daemon=True)
                worker.start()
                stack.callback(self._stop, worker)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *exception):
        self._stack.close()

    def client(self, service):
        """Return a boto3 client whose calls are left out of `actions`."""
        with mock.patch.dict(os.environ, self.env):
            return boto3.Session("observer", "dummy", region_name=REGION).client(
                service, endpoint_url=self.env["AWS_ENDPOINT_URL"], config=Config(proxies={})
            )

    def clusters(self):
        """Return every cluster, oldest first, once those that are ending have ended."""
        with self._changed:
            self._finish_stopping()
            found = self._moto_clusters()
            return [Cluster(id, found[id].state, sent) for id, sent in self._requests.items()]

    def states(self):
        return [cluster.state for cluster in self.clusters()]

    def stored(self, prefix=""):
        """Return the bucket's keys, once the clusters that are ending have uploaded their logs."""
        with self._changed:
            self._finish_stopping()
        listing = self._s3.list_objects_v2(Bucket=self.bucket, Prefix=prefix)
        return [entry["Key"] for entry in listing.get("Contents", [])]

    def start_users_cluster(self, **options):
        machines = {"MasterInstanceType": "m5.xlarge", "InstanceCount": 1}
        return self.client("emr").run_job_flow(
            Name="mine",
            ReleaseLabel="emr-7.10.0",
            Applications=[{"Name": "Hadoop"}],
            Instances={**machines, "KeepJobFlowAliveWhenNoSteps": True},
            ServiceRole=SERVICE_ROLE,
            JobFlowRole=INSTANCE_PROFILE,
            **options,
        )["JobFlowId"]

    def end_newest_cluster(self, reason):
        """Do what EMR's idle timer does, or a user at the console."""
        with self._changed:
            self._begin_stopping(self._moto_clusters()[list(self._requests)[-1]], reason)

    def _start_moto(self, stack):
        request_log = logging.getLogger("werkzeug")
        stack.callback(request_log.setLevel, request_log.level)
        request_log.setLevel(logging.ERROR)

        plain_status = moto_emr.Step.status.fget
        status = property(lambda step: plain_status(step) | getattr(step, "extra_status", {}))
        stack.enter_context(mock.patch.object(moto_emr.Step, "status", status))

        stack.callback(BackendDict.reset)
        port = _SANDBOX_S3_PORT if self._run_steps else 0
        server = ThreadedMotoServer("127.0.0.1", port=port, verbose=False)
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
        regions = moto_emr.emr_backends[DEFAULT_ACCOUNT_ID].values()
        return {id: cluster for region in regions for id, cluster in region.clusters.items()}

    def _answer(self, request):
        """Note a request, and pass it to moto."""
        signature = re.search(
            r"Credential=(.+?)/\d+/.+?/(.+?)/", request.headers.get("Authorization", "")
        )
        key, service = signature.groups() if signature else (None, None)
        if key != _CALLER_KEY and service != "elasticmapreduce":
            return self._moto
        body = request.get_data()
        action, fault = _iam_action(service, request), None
        if key == _CALLER_KEY:
            self.actions.add(f"{service}:{action}")
            fault = (self.faults.get(action) or [None]).pop()
        if not fault:
            return self._carry_out(request, body, service, action)
        if fault == "lost":
            self._carry_out(request, body, service, action)
        if fault != "busy":
            request.environ["werkzeug.socket"].shutdown(socket.SHUT_RDWR)
        return Response(status=503)

    def _carry_out(self, request, body, service, action):
        def ask_moto():
            stream = {"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(len(body))}
            return Response.from_app(self._moto, request.environ | stream, buffered=True)

        if service != "elasticmapreduce":
            return ask_moto()
        if action in self.denied:
            return _refusal(f"{action} is not allowed.")
        answer = {
            "RunJobFlow": self._run_job_flow,
            "AddJobFlowSteps": self._add_steps,
            "CancelSteps": self._cancel_steps,
            "DescribeCluster": self._describe_cluster,
            "TerminateJobFlows": self._terminate,
        }.get(action)
        with self._changed:
            self._changed.notify_all()
            return answer(json.loads(body), ask_moto) if answer else ask_moto()

    def _run_job_flow(self, sent, ask_moto):
        if "AutoTerminationPolicy" in sent:
            self.actions.add("elasticmapreduce:PutAutoTerminationPolicy")
        response = ask_moto()
        if response.status_code == 200:
            cluster_id = json.loads(response.get_data())["JobFlowId"]
            self._requests[cluster_id] = sent
            # mrjob needs Hadoop's version to name the settings of a map-only step.
            for application in self._moto_clusters()[cluster_id].applications:
                application.version = "3.4.2"
        return response

    def _add_steps(self, sent, ask_moto):
        cluster = self._moto_clusters()[sent["JobFlowId"]]
        if cluster.state.startswith("TERMINAT"):
            return _refusal("The cluster has ended.")
        commands = [step["HadoopJarStep"] for step in sent["Steps"]]
        if any(len(each["Jar"] + "".join(each["Args"])) > 10_240 for each in commands):
            return _refusal("The step is too long.")
        earlier = len(cluster.steps)
        response = ask_moto()
        self.steps += cluster.steps[earlier:]
        return response

    def _cancel_steps(self, sent, _):
        _cancel(step for step in self.steps if step.id in sent["StepIds"])
        return Response("{}")

    def _describe_cluster(self, _, ask_moto):
        """The first answer about a cluster that is ending is always TERMINATING."""
        response = ask_moto()
        self._finish_stopping()
        return response

    def _terminate(self, sent, _):
        for cluster_id in sent["JobFlowIds"]:
            self._begin_stopping(self._moto_clusters()[cluster_id], BY_USER)
        return Response("{}")

    def _begin_stopping(self, cluster, reason):
        if not cluster.state.startswith("TERMINAT"):
            cluster.state, cluster.last_state_change_reason = "TERMINATING", reason
            _cancel(cluster.steps)

    def _finish_stopping(self):
        for cluster in self._moto_clusters().values():
            if cluster.state == "TERMINATING" and not self.never_stop:
                self._upload_log(cluster, "node/last.log.gz", "stopped")
                cluster.state = "TERMINATED"

    def _upload_log(self, cluster, name, text):
        """Return the log's URI, if the cluster keeps logs."""
        if not cluster.log_uri:
            return None
        bucket, key = f"{cluster.log_uri.rstrip('/')}/{cluster.id}/{name}".split("/", 3)[2:]
        self._s3.put_object(Bucket=bucket, Key=key, Body=gzip.compress(text.encode()))
        return f"s3://{bucket}/{key}"

    def _next_step(self):
        return next((step for step in self.steps if step.state in ("PENDING", "RUNNING")), None)

    def _work(self):
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._closed or self._next_step())
                if self._closed:
                    return
                step = self._next_step()
                step.state = "RUNNING"
                step.start()
            status, said = self._run_command(step)
            print(f"step {step.id} ended with status {status}\n{said}")  # shown if the test fails
            with self._changed:
                if step.state == "RUNNING":
                    self._record_end(step, status, said)

    def _run_command(self, step):
        """Cancelling sends SIGTERM to the command, and does nothing about its job on YARN."""
        if step.jar != "command-runner.jar":
            return 1, f"{step.jar} is not simulated"
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as said:
            try:
                command = subprocess.Popen(
                    step.args,
                    cwd=folder,
                    env={
                        "PATH": os.environ["PATH"],
                        "HADOOP_USER_NAME": os.environ["HADOOP_USER_NAME"],
                        "HADOOP_CONF_DIR": os.environ["HADOOP_CONF_DIR"],
                        "TMPDIR": folder,
                    },
                    stdin=subprocess.DEVNULL,
                    stdout=said,
                    stderr=said,
                )
            except OSError as error:
                return 1, str(error)
            while command.poll() is None:
                with self._changed:
                    if self._closed or step.state == "CANCELLED":
                        command.terminate()
                    self._changed.wait(0.05)
            said.seek(0)
            return command.returncode, said.read()

    def _record_end(self, step, status, said):
        step.state = "FAILED" if status else "COMPLETED"
        [cluster] = (each for each in self._moto_clusters().values() if step in each.steps)
        log = self._upload_log(cluster, f"steps/{step.id}/stderr.gz", said)
        if status:
            details = {"Reason": "Unknown Error.", "Message": said.strip().rpartition("\n")[2]}
            step.extra_status = {"FailureDetails": details | ({"LogFile": log} if log else {})}


def _cancel(steps):
    for step in steps:
        if step.state in ("PENDING", "RUNNING"):
            step.state = "CANCELLED"


def _refusal(message):
    return Response(json.dumps({"__type": "ValidationException", "message": message}), status=400)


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
    if "uploads" in query:
        return "ListBucketMultipartUploads"
    if "delete" in query:
        return "DeleteObject"
    for word, subject in ("location", "BucketLocation"), ("lifecycle", "LifecycleConfiguration"):
        if word in query:
            return ("Get" if method == "GET" else "Put") + subject
    return {"PUT": "CreateBucket", "DELETE": "DeleteBucket"}.get(method, "ListBucket")
