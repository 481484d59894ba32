"""The EMR steps that mrjob cannot write: one with very many inputs, and a shell command."""

from __future__ import annotations

from collections.abc import Callable
from xml.etree import ElementTree

from wordladder.engines.patches import Options
from wordladder.errors import InputError

# EMR's limit on the strings of one step, taken together.
_MOST_CHARACTERS = 10_240
# It runs a step's arguments as a command on the primary node.
_COMMAND_RUNNER = "command-runner.jar"

# Hadoop reads `-conf` only from the local disk. $0 is the file's URI.
_STREAM_WITH_SETTINGS = (
    'conf=$(mktemp) && hadoop fs -cat "$0" >"$conf" && exec hadoop-streaming -conf "$conf" "$@"'
)


def within_length_limit(step: Options, upload_inputs: Callable[[list[str]], str]) -> Options:
    """A streaming step that is within EMR's limit, however many inputs it has.

    If it is too long, all inputs but the first move to a file of Hadoop settings. `upload_inputs`
    stores them in the form of `inputs_file`, and gives the URI.
    """
    args = step["Args"]
    count = args.count("-input")
    if _length(step) > _MOST_CHARACTERS and step["Jar"] == _COMMAND_RUNNER and count > 1:
        first = args.index("-input")  # mrjob lists the inputs together
        moved = slice(first + 2, first + 2 * count)
        uri = upload_inputs(args[moved][1::2])
        kept = args[1 : moved.start] + args[moved.stop :]
        step = {**step, "Args": ["bash", "-c", _STREAM_WITH_SETTINGS, uri, *kept]}
    if _length(step) > _MOST_CHARACTERS:
        raise InputError(
            f"a step would have {_length(step):,} characters, and EMR allows {_MOST_CHARACTERS:,}: "
            "give mrjob fewer or shorter options, or use shorter URIs"
        )
    return step


def inputs_file(inputs: list[str]) -> bytes:
    """Hadoop settings that list a job's inputs. Streaming adds each `-input` to the list."""
    settings = ElementTree.Element("configuration")
    setting = ElementTree.SubElement(settings, "property")
    ElementTree.SubElement(setting, "name").text = "mapreduce.input.fileinputformat.inputdir"
    ElementTree.SubElement(setting, "value").text = ",".join(inputs)
    return ElementTree.tostring(settings)


def command_step(name: str, command: list[str]) -> Options:
    return {
        "Name": f"wordladder: {name}",
        "ActionOnFailure": "CONTINUE",
        "HadoopJarStep": {"Jar": _COMMAND_RUNNER, "Args": command},
    }


def _length(step: Options) -> int:
    """Counts a separator after each string, in case EMR does."""
    return sum(len(text) + 1 for text in [step["Jar"], *step["Args"]])
