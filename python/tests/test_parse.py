import html
import json
import os
import pickle
import re

import pytest

import hence

BECAUSE = "We left because it rained."


def test_a_relation():
    (r,) = hence.parse(BECAUSE).relations
    assert (r.type, r.sense) == ("Explicit", "Contingency.Cause.Reason")
    assert r.connective == hence.Span("because", 8, 15, [(8, 15)])
    assert (r.cause, r.effect) == (r.arg2, r.arg1)
    assert 0.5 < r.confidence <= 1


def test_a_purpose_has_no_cause():
    (r,) = hence.parse("She got up early so that she could catch the ferry.").relations
    assert (r.sense, r.cause, r.effect) == ("Contingency.Cause.Result", None, None)


@pytest.mark.parametrize("start", ["", "\ufeff", "😀 Café.\r\n\r\n", "\ud83d\ude00 \udc80.\n\n", "a\0b \u2028.\n\n"])
def test_offsets_slice_the_string(start):
    text = start + BECAUSE
    (r,) = [r for r in hence.parse(text).relations if r.type == "Explicit"]
    assert text[r.connective.start : r.connective.end] == "because"
    assert text[r.arg2.start : r.arg2.end] == r.arg2.text == "it rained"


def test_same_relations_as_the_command(root):
    path = root / "examples/article.txt"
    lines = hence.run("parse", path, senses="pdtb3", min_confidence=0).splitlines()
    found = hence.parse(path.read_text(), senses="pdtb3", min_confidence=0).relations
    assert len(found) == len(lines) > 1
    for r, want in zip(found, map(json.loads, lines), strict=True):
        assert (r.sense, r.confidence, r.arg1.text) == (want["Sense"][0], want["Confidence"], want["Arg1"]["RawText"])
        assert (r.connective.text or r.inferred_connective or "") == want["Connective"]["RawText"]


def test_options():
    assert hence.parse(BECAUSE, types=["Implicit", "EntRel"]).relations == []
    (r,) = hence.parse(BECAUSE, senses="level1", probabilities=True, no_postprocess=False, model=None).relations
    assert max(r.probabilities, key=r.probabilities.get) == r.sense == "Contingency"


def test_a_model_that_is_replaced_is_read_again(root, tmp_path):
    model = tmp_path / "my.hence"
    hence.run("train", root / "examples/dataset", output=model, preset="minimalist")
    assert hence.parse(BECAUSE, model=model).text == BECAUSE
    (tmp_path / "new").write_text("no model")
    os.replace(tmp_path / "new", model)
    with pytest.raises(hence.HenceError, match="my.hence"):
        hence.parse(BECAUSE, model=model)


@pytest.mark.parametrize(
    "options, message", [({"senses": "many"}, '"many"'), ({"colour": True}, "colour"), ({"model": "gone"}, "gone")]
)
def test_errors_have_the_programs_message(options, message):
    with pytest.raises(hence.HenceError, match=message):
        hence.parse(BECAUSE, **options)
    with pytest.raises(hence.HenceError, match=message):
        list(hence.pipe([BECAUSE * 5000] * 20, **options))


def test_wrong_arguments():
    for call in [lambda: hence.parse(None), lambda: hence.pipe(BECAUSE), lambda: hence.parse("", format="csv")]:
        with pytest.raises(TypeError):
            call()


def test_a_note_is_a_warning():
    with pytest.warns(hence.HenceWarning, match="masked"):
        assert hence.parse("___ __").relations == []


def test_documents_and_parsers_pickle():
    parser = hence.Parser(senses="level1")
    document = parser.parse(BECAUSE)
    assert pickle.loads(pickle.dumps(parser)).parse(BECAUSE) == pickle.loads(pickle.dumps(document))


def test_a_notebook_gets_the_viewer_in_a_frame():
    document = hence.parse('We left "<script>alert(1)</script>" because it rained.')
    (page,) = re.fullmatch(r'<iframe [^<>]* srcdoc="([^"<>]*)"></iframe>', document._repr_html_()).groups()
    assert "Contingency.Cause.Reason" in page
    assert "<script>alert" not in html.unescape(page)


def test_score(root):
    dataset = root / "examples/dataset"
    figures = hence.score(dataset, dataset / "relations.json", rules=2016)
    assert figures["all"]["parser"]["f1"] == 1
    with pytest.raises(hence.HenceError, match="gone.json"):
        hence.score(dataset, "gone.json")
