"""The script that spark-submit runs: mrjob's harness, made to obey `mapreduce.job.maps`.

The harness reads its input with `textFile`, and leaves the number of partitions to Spark. Each
partition is one mapper. This file runs on the cluster, so it imports only pyspark and mrjob.
"""

from __future__ import annotations

from typing import Any

from mrjob.spark import harness
from pyspark import SparkContext

_text_file = SparkContext.textFile


def _text_file_for_mappers(context: Any, paths: str, use_unicode: bool) -> Any:
    mappers = int(context.getConf().get("spark.hadoop.mapreduce.job.maps"))
    # `textFile` gives at least so many partitions, and one or more for each file.
    return _text_file(context, paths, mappers, use_unicode).coalesce(mappers)


if __name__ == "__main__":
    SparkContext.textFile = _text_file_for_mappers
    harness.main()
