"""Time the Python package against the command, on prose from a file of JSON Lines.

python tools/bench/python_speed.py $DATA/text/FILE.jsonl.gz
"""

import gzip
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable

import hence
from hence.program import program

RUNS = 5


def seconds(work: Callable[[], object]) -> tuple[float, float]:
    """Return the wall time, and the CPU time with that of the child."""
    wall, cpu = time.perf_counter(), sum(os.times()[:4])
    work()
    return time.perf_counter() - wall, sum(os.times()[:4]) - cpu


def pipe(texts: list[str]) -> int:
    with hence.Parser() as parser:
        return sum(len(document.relations) for document in parser.pipe(texts))


def compare(name: str, texts: list[str]) -> None:
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
        file.writelines(json.dumps({"text": text}) + "\n" for text in texts)
        file.flush()

        def command() -> None:
            subprocess.run([program(), "parse", file.name], stdout=subprocess.DEVNULL, check=True)

        runs = [seconds(command) + seconds(lambda: pipe(texts)) for _ in range(RUNS)]
    wall, cpu, pipe_wall, pipe_cpu = map(min, zip(*runs, strict=True))
    print(f"{len(texts)} {name}: command {wall:.2f} s, {cpu:.2f} CPU s; pipe {pipe_wall:.2f} s, {pipe_cpu:.2f} CPU s")
    print(f"  throughput {wall / pipe_wall:.0%}, by CPU time {cpu / pipe_cpu:.0%}")


def main() -> None:
    with gzip.open(sys.argv[1], "rt", encoding="utf-8") as lines:
        prose = "\n\n".join(json.loads(line)["text"] for line in lines)[:3_000_000]
    sentences = re.split(r"(?<=[.?!])\s+(?=[A-Z])", prose)[:10_000]
    compare("sentences", sentences)
    compare("long texts", [prose[start : start + 50_000] for start in range(0, 1_000_000, 50_000)])
    times = []
    for sentence in sentences[:1000]:
        start = time.perf_counter()
        len(hence.parse(sentence).relations)
        times.append(time.perf_counter() - start)
    print(f"one sentence: median {1000 * statistics.median(times):.2f} ms")


if __name__ == "__main__":
    main()
