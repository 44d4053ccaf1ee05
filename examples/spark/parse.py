"""Find the relations in a Spark DataFrame of texts. The workers need the hence package.

spark-submit parse.py INPUT OUTPUT [OPTION=VALUE...]
"""

import argparse
from collections.abc import Iterable, Iterator
from itertools import tee

from pyspark.sql import DataFrame, Row, SparkSession

import hence

SCHEMA = """
    doc_id string, relation_id int, type string, sense string, confidence double,
    connective string, arg1 string, arg2 string, cause string, effect string,
    arg1_start int, arg1_end int, arg2_start int, arg2_end int
"""


def relations(texts: DataFrame, id_field: str = "id", text_field: str = "text", **options: str) -> DataFrame:
    """Return a row for each relation. The options are those of hence.parse."""
    options = {"threads": "1"} | options  # Spark gives each task one core

    def parse(partition: Iterable[Row]) -> Iterator[tuple[object, ...]]:
        ahead, behind = tee(partition)
        for document in hence.pipe((text or "" for _, text in ahead), **options):
            doc_id, _ = next(behind)
            if doc_id is None:
                raise ValueError(f"no {id_field!r} for the text {document.text[:80]!r}: give every text an ID")
            for r in document.relations:
                words = (span.text if span else None for span in (r.connective, r.arg1, r.arg2, r.cause, r.effect))
                offsets = r.arg1.start, r.arg1.end, r.arg2.start, r.arg2.end
                yield doc_id, r.id, r.type, r.sense, float(r.confidence), *words, *offsets

    rows = texts.select(texts[id_field].cast("string"), text_field).rdd.mapPartitions(parse)
    return texts.sparkSession.createDataFrame(rows, SCHEMA)


def main() -> None:
    parser = argparse.ArgumentParser(description="Find the relations in JSON Lines, and write them as Parquet.")
    parser.add_argument("--partitions", type=int, help="divide the texts into so many tasks")
    parser.add_argument("input", help="JSON Lines files, at any path or pattern that Spark reads")
    parser.add_argument("output", help="a new folder for the relations")
    parser.add_argument("options", nargs="*", help="such as senses=pdtb3 or text_field=body")
    args = parser.parse_args()

    with SparkSession.builder.appName("hence").getOrCreate() as spark:
        texts = spark.read.json(args.input, mode="FAILFAST")
        if args.partitions:
            texts = texts.repartition(args.partitions)
        relations(texts, **dict(option.split("=", 1) for option in args.options)).write.parquet(args.output)


if __name__ == "__main__":
    main()
