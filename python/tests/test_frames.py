import io
import re
import subprocess
import sys

import pytest

import hence


@pytest.fixture
def pd(need):
    return need("pandas")


@pytest.mark.parametrize("command, function", [("parse", hence.relations_frame), ("stats", hence.stats_frame)])
def test_a_frame_is_the_commands_table(pd, tmp_path, command, function):
    texts = ["We left the café because it rained.\r\nIt was cold.", None, "Hello.", 'It rained, so we "left".']
    essays = pd.DataFrame({"ID": [5, 6, 7, 8], "tokens": list("abcd"), "Text": texts}, index=[3, 3, 1, 0])
    essays.to_csv(tmp_path / "in.csv", index=False)
    hence.run(command, tmp_path / "in.csv", output=tmp_path / "out.csv")
    want, got = pd.read_csv(tmp_path / "out.csv"), function(essays)
    assert list(got.columns) == list(want.columns)
    plain = [name for name in want.columns if not name.endswith("_pieces")]
    pd.testing.assert_frame_equal(pd.read_csv(io.StringIO(got[plain].to_csv(index=False))), want[plain])


def test_frames_without_rows_have_their_columns(pd):
    assert hence.relations_frame(["Hello."])["cause"].tolist() == []
    assert hence.stats_frame([])["tokens"].tolist() == []


def test_the_index_names_the_documents(pd):
    texts = pd.Series(["Hello.", "We left because it rained."], index=["a", "b"])
    assert hence.to_frame(hence.pipe(texts))["doc_id"].tolist() == ["b"]
    assert hence.stats_frame(texts.to_frame("body"), text_field="body")["doc_id"].tolist() == ["a", "b"]
    with pytest.raises(hence.HenceError, match=r"among \['body'\]"):
        hence.stats_frame(texts.to_frame("body"))
    with pytest.raises(TypeError, match="one column"):
        hence.pipe(texts.to_frame("body"))


def test_importing_needs_no_extra():
    script = "import hence, sys; hence.parse(''); assert not {'pandas', 'spacy'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_readme_goes_from_a_csv_to_causes(pd, root, tmp_path, monkeypatch):
    section = (root / "README.md").read_text().split("## From a spreadsheet")[1].split("\n## ")[0]
    (tmp_path / "examples").symlink_to(root / "examples")
    monkeypatch.chdir(tmp_path)
    for line in re.findall(r"^hence ([^#\n]+)", section, re.MULTILINE):
        subprocess.run([hence.program.program(), *line.split()], check=True)
    names = {}
    exec(re.search(r"```python\n(.*?)```", section, re.DOTALL)[1], names)

    shown = [row.strip("| ").split(" | ") for row in re.findall(r"^\| e\d.*", section, re.MULTILINE)]
    assert len(shown) == 2
    assert names["causes"].values.tolist() == shown
    assert pd.read_csv("relations.csv")[["doc_id", "cause", "effect"]].dropna().values.tolist() == shown
    assert pd.read_csv("counts.csv")["doc_id"].tolist() == ["e1", "e2", "e3"]
