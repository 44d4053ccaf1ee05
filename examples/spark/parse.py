"""Parse JSON Lines on a Spark cluster, with one hence process for each partition.

    spark-submit parse.py --hence PROGRAM INPUT OUTPUT [FLAGS OF hence parse]
"""

import argparse
import json
import os
import subprocess
import tempfile

from pyspark import SparkContext, SparkFiles


def with_id(line, field):
    """Refuse a record without an ID: each partition would number those from 1 again."""
    line = line.lstrip("\ufeff")
    if line.strip() and json.loads(line).get(field) in (None, ""):
        raise ValueError(f"no {field!r} in the record {line[:80]!r}: give every record an ID")
    return line


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0], allow_abbrev=False)
    parser.add_argument("--hence", required=True, help="the program, built for the workers' system")
    parser.add_argument("-m", "--model", help="a model file to use instead of the built-in one")
    parser.add_argument("--partitions", type=int, help="the least number of partitions")
    parser.add_argument("--id-field", default="id", help="the key of a record's ID")
    parser.add_argument("input", help="JSON Lines files, at any path or pattern that Spark reads")
    parser.add_argument("output", help="a new folder for the relations")
    args, flags = parser.parse_known_args()

    with SparkContext(appName="hence") as spark:
        # Spark copies added files into each worker's folder, which only the worker knows.
        for path in filter(None, [args.hence, args.model]):
            spark.addFile(path)
        records = spark.textFile(args.input, args.partitions).map(lambda line: with_id(line, args.id_field))
        records.mapPartitions(lambda lines: parse(lines, args, flags)).saveAsTextFile(args.output)


def parse(lines, args, flags):
    """Stream a partition through hence. If that fails, so does the task."""
    command = [SparkFiles.get(os.path.basename(args.hence)), "parse", "--from", "jsonl", "--threads", "1"]
    command += ["--id-field", args.id_field, *flags]
    if args.model:
        command += ["--model", SparkFiles.get(os.path.basename(args.model))]
    with tempfile.TemporaryFile("w+", encoding="utf-8", newline="\n") as records:
        records.writelines(line + "\n" for line in lines)
        records.seek(0)
        with subprocess.Popen(command, stdin=records, stdout=subprocess.PIPE, encoding="utf-8") as process:
            yield from (line.rstrip("\n") for line in process.stdout)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)


if __name__ == "__main__":
    main()
