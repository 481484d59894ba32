"""The script that spark-submit runs: mrjob's harness, made to obey `mapreduce.job.maps`.

The harness reads its input with `textFile`, and leaves the number of partitions to Spark. Each
partition is one mapper. This file runs on the cluster, so it imports only pyspark and mrjob.
"""

from __future__ import annotations

from typing import Any

from mrjob.spark import harness
from pyspark import RDD, SparkContext

from wordladder.jobs.kernels.partitions import hadoop_hash

_text_file, _group_by = SparkContext.textFile, RDD.groupBy


def _text_file_for_mappers(context: Any, paths: str, use_unicode: bool) -> Any:
    mappers = int(context.getConf().get("spark.hadoop.mapreduce.job.maps"))
    # `textFile` gives at least so many partitions, and one or more for each file.
    return _text_file(context, paths, mappers, use_unicode).coalesce(mappers)


def _group_as_hadoop_does(rdd: Any, key_of: Any, numPartitions: int) -> Any:
    return _group_by(rdd, key_of, numPartitions, hadoop_hash)


if __name__ == "__main__":
    SparkContext.textFile = _text_file_for_mappers
    RDD.groupBy = _group_as_hadoop_does
    harness.main()
