import json
import os
import subprocess
import sys

import hence


def test_same_relations_as_one_process(need, root, tmp_path):
    need("pyspark")
    parquet = need("pyarrow.parquet")
    texts = {f"é{n}": f"We left the café 😀 after {n} hours because it rained.\n\nBut nobody did." for n in range(40)}
    (tmp_path / "in.jsonl").write_text("".join(json.dumps({"id": k, "body": v}) + "\n" for k, v in texts.items()))
    settings = "--master local[2] --conf spark.ui.enabled=false --driver-java-options -XX:TieredStopAtLevel=1"
    environment = {
        "PYSPARK_SUBMIT_ARGS": settings + " pyspark-shell",
        "PYSPARK_PYTHON": sys.executable,
        "SPARK_LOCAL_IP": "127.0.0.1",
        "SPARK_LOCAL_DIRS": str(tmp_path),
    }
    arguments = ["--partitions", "3", "in.jsonl", "out", "senses=level2", "text_field=body"]
    script = root / "examples/spark/parse.py"
    subprocess.run([sys.executable, script, *arguments], cwd=tmp_path, env=os.environ | environment, check=True)

    got = [(r["doc_id"], r["sense"], r["arg2"]) for r in parquet.read_table(tmp_path / "out").to_pylist()]
    want = [(d.id, r.sense, r.arg2.text) for d in hence.pipe(texts, senses="level2") for r in d.relations]
    assert sorted(got) == sorted(want)
    assert len(got) >= 40
