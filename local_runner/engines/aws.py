"""boto3 and its errors. It is an extra, so it is imported only when AWS is used."""

from __future__ import annotations

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

from wordladder.errors import EngineError
from wordladder.forks import no_fork

_SECONDS_TO_KEEP_TRYING = 300
_PASSING_STATUSES = (500, 502, 503, 504)


def require_boto3() -> None:
    if not find_spec("boto3"):
        raise EngineError("AWS needs boto3: in the checkout, run pip install '.[emr]'")


def aws_exceptions() -> tuple[type[Exception], ...]:
    with no_fork:
        from boto3.exceptions import Boto3Error
        from botocore.exceptions import BotoCoreError, ClientError

    return Boto3Error, BotoCoreError, ClientError


@contextmanager
def aws_errors(doing: str) -> Iterator[None]:
    """Turns an exception of boto3's into an EngineError whose message begins with `doing`."""
    with no_fork:
        from botocore.exceptions import NoCredentialsError

    try:
        yield
    except NoCredentialsError:
        raise EngineError(
            "no AWS credentials were found: run `aws configure`, or set AWS_PROFILE, "
            "or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY"
        ) from None
    except aws_exceptions() as error:
        raise EngineError(f"{doing}: {error}") from None


def keep_trying(client: Any) -> Any:
    """Makes a client repeat a call for minutes, where boto3 gives up within a second."""
    client.meta.events.register_last("needs-retry", _seconds_before_retry)
    return client


def keep_trying_s3(runner: Any) -> None:
    """Does that for every S3 client that a runner of mrjob's makes from now on."""
    s3 = runner.fs.s3
    make_client, make_resource = s3.make_s3_client, s3.make_s3_resource

    def patient_resource(*region: str) -> Any:
        resource = make_resource(*region)
        keep_trying(resource.meta.client)
        return resource

    s3.make_s3_client = lambda *region: keep_trying(make_client(*region))
    s3.make_s3_resource = patient_resource


def _seconds_before_retry(
    attempts: int, response: Any, caught_exception: Exception | None, request_dict: Any, **_: Any
) -> float | None:
    with no_fork:
        from botocore.exceptions import ConnectionError, HTTPClientError

    is_busy = response and response[0].status_code in _PASSING_STATUSES
    if not (is_busy or isinstance(caught_exception, ConnectionError | HTTPClientError)):
        return None
    first_failure = request_dict["context"].setdefault("first_failure", time.monotonic())
    if time.monotonic() - first_failure > _SECONDS_TO_KEEP_TRYING:
        return None
    if attempts == 6:
        logging.getLogger("wordladder").warning("AWS does not answer; trying for five minutes")
    return min(2.0**attempts / 32, 15)
