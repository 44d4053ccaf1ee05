"""Time spaCy's en_core_web_sm tagger and parser on a folder of text files.

Usage: python spacy_speed.py FOLDER

Prints tokens per CPU second on one thread, a document at a time. Loading the
model and reading the files are not timed. See docs/speed.md.
"""

import os
import sys
import time
from pathlib import Path

for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "BLIS_NUM_THREADS"):
    os.environ[variable] = "1"

import spacy  # noqa: E402 (the thread limits must be set first)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    texts = [path.read_text(encoding="utf-8") for path in sorted(Path(sys.argv[1]).iterdir())]
    nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer", "attribute_ruler", "senter"])
    start = time.process_time()
    docs = list(nlp.pipe(texts, batch_size=1))
    seconds = time.process_time() - start
    tokens = sum(not token.is_space for doc in docs for token in doc)
    print(f"spaCy {spacy.__version__} {nlp.pipe_names}:", end=" ")
    print(f"{tokens} tokens in {seconds:.2f} CPU seconds, {tokens / seconds:.0f} a second")


if __name__ == "__main__":
    main()
