"""boto3 and its errors. It is an extra, so it is imported only when AWS is used."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from wordladder.errors import EngineError
from wordladder.forks import no_fork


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
