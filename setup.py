"""Maps the top-level folders into one package, so that no `jobs` lands in site-packages."""

import re
from pathlib import Path

from setuptools import find_packages, setup

setup(
    version=re.search(r'__version__ = "(.+)"', Path("local_runner/__init__.py").read_text())[1],
    package_dir={
        "wordladder": "local_runner",
        "wordladder.jobs": "jobs",
        "wordladder.input": "input",
    },
    packages=[
        "wordladder",
        "wordladder.jobs",
        "wordladder.input",
        *(f"wordladder.{name}" for name in find_packages("local_runner")),
    ],
    package_data={
        "wordladder": ["py.typed"],
        "wordladder.input": ["*.txt", "*.tsv", "*.md"],
        "wordladder.report": ["templates/*"],
    },
)
