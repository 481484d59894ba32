"""mrjob's EMR runner, with today's defaults and a cluster that ends itself when it is idle."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

import boto3
from botocore.exceptions import BotoCoreError, ClientError, NoCredentialsError

from wordladder.engines.patches.common import DEFAULTS, Options, UploadsOnlyIfNeeded, hiding_pyspark

with hiding_pyspark():
    from mrjob.emr import EMRJobRunner

# The version 2 service policy lets EMR use only resources that have this tag from the start.
_POLICY_TAG = {"Key": "for-use-with-amazon-emr-managed-policies", "Value": "true"}


class EMRRunner(UploadsOnlyIfNeeded, EMRJobRunner):  # type: ignore[misc]
    @classmethod
    def _default_opts(cls) -> Options:
        defaults = super()._default_opts()
        return {
            **defaults,
            **DEFAULTS,
            "region": boto3.Session().region_name or defaults["region"],
            "image_version": "7.10.0",
            "applications": ["Hadoop"],
            # mrjob would create roles of its own, with policies that AWS is retiring.
            "iam_service_role": "EMR_DefaultRole_V2",
            "iam_instance_profile": "EMR_EC2_DefaultRole",
            "read_logs": False,  # without SSH it would wait ten minutes for them, after each step
            "check_cluster_every": 5,
            "cloud_fs_sync_secs": 0,  # S3 has been consistent since 2020
        }

    def check_credentials(self) -> None:
        if not self._opts["aws_access_key_id"] and boto3.Session().get_credentials() is None:
            raise NoCredentialsError

    def _cluster_kwargs(self, persistent: bool = False) -> Options:
        request: Options = super()._cluster_kwargs(persistent)
        # EMR's own idle timer replaces mrjob's shell script, which was written for older images.
        actions = request["BootstrapActions"]
        request["BootstrapActions"] = [each for each in actions if each["Name"] != "idle timeout"]
        idle = max(60, int(self._opts["max_mins_idle"] * 60))
        request.setdefault("AutoTerminationPolicy", {"IdleTimeout": idle})
        if _POLICY_TAG not in request.setdefault("Tags", []):
            request["Tags"].append(_POLICY_TAG)
        return request

    def machines(self) -> str:
        if self._opts["instance_fleets"]:
            return "the configured instance fleets"
        return ", ".join(
            f"{group['InstanceCount']} x {group['InstanceType']} ({group['InstanceRole'].lower()})"
            for group in self._instance_groups()
        )

    def _check_output_not_exists(self) -> None:
        """Every output folder has a new, random name."""

    def _cleanup_cloud_tmp(self) -> None:
        """It lies within the engine's folder, which is removed once, at the end."""

    def _cleanup_logs(self) -> None:
        """mrjob asks for the cluster's description even when it will remove nothing."""

    def failure_details(self) -> Any:
        """With `read_logs` off, mrjob does not say why a step failed."""
        emr, cluster = self.make_emr_client(), self._cluster_id
        status = emr.describe_step(ClusterId=cluster, StepId=self._step_ids[-1])["Step"]["Status"]
        ended = self._describe_cluster()["Status"].get("StateChangeReason", {}).get("Message")
        return status.get("FailureDetails") or {"Reason": ended or status["State"]}

    def cancel_step(self) -> None:
        """So that an interrupted run does not keep a cluster of the user's busy."""
        with suppress(BotoCoreError, ClientError):
            if self._step_ids:
                self.make_emr_client().cancel_steps(
                    ClusterId=self._cluster_id, StepIds=self._step_ids[-1:]
                )
