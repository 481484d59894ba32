"""EMR against a simulation: moto, with the submitted steps run here. None of this ran on AWS."""

import json
import os
import signal
from pathlib import Path

import pytest
from running import ROOT, finish, script, start, wait_until, wordladder

pytestmark = pytest.mark.emr
ONE_STEP = "solve", "cat", "cot"


@pytest.fixture
def emr(bare_python):
    from clusters.emr_simulation import SimulatedEMR

    with SimulatedEMR(python=bare_python) as simulation:
        yield simulation
        policy = json.loads((ROOT / "docs/emr-policy.json").read_text())
        assert simulation.actions <= {
            name for each in policy["Statement"] for name in each["Action"]
        }


@pytest.fixture
def cluster(compare, emr):
    temporary = ["--cloud-tmp-dir", f"s3://{emr.bucket}/tmp/", "--check-cluster-every=0.05"]
    return compare(["-r", "emr"], temporary, emr.env)


@pytest.fixture
def download(emr):
    def copy(uri):
        prefix = uri.split("/", 3)[3] + "/"
        for key in keys(emr, prefix):
            path = Path("downloaded", key.removeprefix(prefix))
            path.parent.mkdir(parents=True, exist_ok=True)
            emr.client("s3").download_file(emr.bucket, key, path)
        return "downloaded"

    return copy


@pytest.fixture
def users_cluster(emr):
    machines = {
        "MasterInstanceType": "m5.xlarge",
        "InstanceCount": 1,
        "KeepJobFlowAliveWhenNoSteps": True,
    }
    return emr.client("emr").run_job_flow(
        Name="mine",
        ReleaseLabel="emr-7.10.0",
        Applications=[{"Name": "Hadoop"}],
        Instances=machines,
        ServiceRole="EMR_DefaultRole_V2",
        JobFlowRole="EMR_EC2_DefaultRole",
    )["JobFlowId"]


def keys(emr, prefix=""):
    listing = emr.client("s3").list_objects_v2(Bucket=emr.bucket, Prefix=prefix)
    return [entry["Key"] for entry in listing.get("Contents", [])]


def states(emr):
    return [each.state for each in emr.clusters()]


def interrupted(cluster, emr, ending, *mrjob):
    emr.hold_steps()
    process = start(
        *cluster.args(*ONE_STEP, mrjob=mrjob),
        env=emr.env,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    emr.wait_for_step()
    wait_until(lambda: "elasticmapreduce:DescribeStep" in emr.actions)
    process.send_signal(ending)
    return finish(process)


def test_one_cluster_serves_a_run_and_is_ended(cluster, emr):
    cluster.batch_of_pairs()
    assert (states(emr), len(emr.steps), keys(emr)) == (["TERMINATED"], 5, [])


def test_options(cluster):
    cluster.query_with_every_option()


def test_report(cluster, emr, download):
    cluster.report(f"s3://{emr.bucket}/report", download)


def test_a_report_with_a_table_replaces_only_a_report(cluster, emr, download):
    emr.client("s3").put_object(Bucket=emr.bucket, Key="out-of-reach/mine", Body=b"mine")
    args = "report", "-d", "foreign.txt", "-o"
    assert cluster.run(*args, f"s3://{emr.bucket}/out", "--table=csv").status == 0
    assert len(keys(emr, "out/pairs/")) == 2
    assert cluster.run(*args, f"s3://{emr.bucket}/out").status == 0
    assert cluster.run(*args, f"s3://{emr.bucket}/out-of-reach").status == 2
    assert keys(emr) == ["out-of-reach/mine", "out/index.html", "out/summary.json", "out/words.csv"]


def test_lists_graphs_and_work_on_s3(cluster, emr, download):
    s3, home = emr.client("s3"), f"s3://{emr.bucket}"
    s3.upload_file("foreign.txt", emr.bucket, "my [lists]/foreign.txt")
    cluster.foreign_graph(f"{home}/my [lists]/foreign.txt", f"{home}/graph", download)
    cluster.reach_with_empty_parts(f"{home}/graph", f"{home}/work")
    s3.put_object(Bucket=emr.bucket, Key="graph/adjacency-4.tsv", Body=b"cafe\t\n")
    refused = cluster.run("solve", "cafe", "safe", "-g", f"{home}/graph")
    assert (refused.status, f"{home}/graph: the stored graph is damaged" in refused.err) == (
        2,
        True,
    )


def test_a_full_batch_fits_in_a_step(cluster, emr):
    words = wordladder("reach", "cat").out.split()[:120:2]
    pairs = "".join(f"{a} {b}\n" for a in words for b in words)
    cluster.same("pairs", there=["--tasks=9"], stdin=pairs)
    assert 2000 < max(len("".join(step.args)) for step in emr.steps) < 10_240


def test_what_is_started_is_said_first_and_ends_itself_when_idle(cluster, emr):
    result = cluster.run(
        *ONE_STEP, mrjob=["--conf-path", ROOT / "docs/mrjob.conf", "--pool-clusters"]
    )
    assert (
        "emr-7.10.0 in us-west-2, 1 x m5.xlarge (master), 2 x m5.xlarge (core)"
        in result.err.splitlines()[0]
    )
    (started,) = emr.clusters()
    assert started.state == "TERMINATED"
    assert started.request["AutoTerminationPolicy"] == {"IdleTimeout": 600}
    assert {"Key": "for-use-with-amazon-emr-managed-policies", "Value": "true"} in started.request[
        "Tags"
    ]


def test_a_failure_ends_the_cluster(cluster, emr, bare_python, tmp_path):
    broken = script(tmp_path / "python", f'exec "{bare_python}" -c "import no_such_module"')
    result = cluster.run(*ONE_STEP, mrjob=["--python-bin", broken])
    assert (result.status, states(emr)) == (3, ["TERMINATED"])
    assert "adjacency job failed" in result.err
    assert f"s3://{emr.bucket}/{keys(emr)[0]}" in result.err


@pytest.mark.parametrize(("ending", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal_ends_the_cluster(cluster, emr, ending, status):
    assert interrupted(cluster, emr, ending).status == status
    assert (states(emr), keys(emr)) == (["TERMINATED"], [])


def test_a_killed_driver_leaves_a_cluster_that_will_end_itself(cluster, emr):
    interrupted(cluster, emr, signal.SIGKILL, "--max-mins-idle=3")
    (left,) = emr.clusters()
    assert left.state != "TERMINATED"
    assert left.request["AutoTerminationPolicy"] == {"IdleTimeout": 180}


def test_the_users_cluster_is_never_ended(cluster, emr, users_cluster):
    mine = "--cluster-id", users_cluster
    assert cluster.run(*ONE_STEP, mrjob=mine).out == "cat -> cot (1 step)\n"
    assert (
        cluster.run(
            *ONE_STEP, mrjob=[*mine, "--python-bin=false", "--cleanup-on-failure=ALL"]
        ).status
        == 3
    )
    assert len(emr.clusters()) == 1
    assert "elasticmapreduce:TerminateJobFlows" not in emr.actions


def test_an_interrupted_step_on_the_users_cluster_is_cancelled(cluster, emr, users_cluster):
    assert interrupted(cluster, emr, signal.SIGTERM, "--cluster-id", users_cluster).status == 143
    assert "elasticmapreduce:CancelSteps" in emr.actions
    assert "elasticmapreduce:TerminateJobFlows" not in emr.actions


def test_bad_input_starts_no_cluster(cluster, emr):
    assert cluster.run("solve", "cat", "qqq").status == 2
    assert cluster.run("solve", "cat", "dog", "-d", f"s3://{emr.bucket}/missing").status == 2
    assert emr.clusters() == []


@pytest.mark.parametrize("mrjob", [[], ["--cloud-tmp-dir", "s3://any/tmp/"]])
def test_missing_credentials(mrjob):
    assert os.environ["AWS_EC2_METADATA_DISABLED"] == "true"
    result = wordladder(*ONE_STEP, "-r", "emr", "--", *mrjob)
    assert (result.status, "aws configure" in result.err) == (3, True)
