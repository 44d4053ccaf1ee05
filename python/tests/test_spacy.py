import pytest


@pytest.fixture
def nlp(need):
    nlp = need("spacy").blank("en")
    nlp.add_pipe("hence", config={"options": {"senses": "level1"}})
    return nlp


def test_spans(nlp):
    doc = nlp("We left the café 😀 because it rained.")
    (r,) = doc._.relations
    assert (r.sense, r.connective, r.cause) == ("Contingency", doc[5:6], doc[6:8])
    assert [(span.label_, span.id_) for span in doc.spans["hence"]] == [
        ("Connective", "1"),
        ("Arg1", "1"),
        ("Arg2", "1"),
    ]


@pytest.mark.parametrize("processes", [1, 2])
def test_pipe_of_a_saved_pipeline(nlp, need, tmp_path, processes):
    nlp.to_disk(tmp_path)
    docs = need("spacy").load(tmp_path).pipe(["Hello.", "It rained, so we left."], n_process=processes)
    assert [[r.effect.text for r in doc._.relations] for doc in docs] == [[], ["we left"]]
