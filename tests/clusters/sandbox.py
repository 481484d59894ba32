"""Talks to the Hadoop sandbox, from a test that runs inside it."""

import os
import re
import subprocess
import tempfile


def hadoop(*args):
    return subprocess.run(["hadoop", *args], capture_output=True, text=True, check=True).stdout


def application_status(id):
    """What YARN says of an application, or of a MapReduce job."""
    command = "yarn", "application", "-status", id.replace("job_", "application_")
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def download(location):
    """Gives a local folder with the contents of `location`, which is a URI or a local path."""
    if "://" not in location:
        return location
    copy = os.path.join(tempfile.mkdtemp(dir="."), "copy")
    hadoop("fs", "-get", location, copy)
    return copy


def unfinished_applications():
    listed = subprocess.check_output(["yarn", "application", "-list"], text=True)
    return re.findall(r"^application_\d+_\d+", listed, re.MULTILINE)
