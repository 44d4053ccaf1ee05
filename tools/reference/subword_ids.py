"""Prints the ids that Hugging Face's tokenizers library gives to texts.

    python3 subword_ids.py tokenizer.json < texts.json > ids.json

The input is a JSON list of strings, and the output has a list of ids for each.
"""

import json
import sys

from tokenizers import Tokenizer


def reference_ids(tokenizer: Tokenizer, texts: list[str]) -> list[list[int]]:
    """Encodes whole texts as plain characters, with no special token added or recognised."""
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True
    return [encoding.ids for encoding in tokenizer.encode_batch_fast(texts, add_special_tokens=False)]


if __name__ == "__main__":
    print(json.dumps(reference_ids(Tokenizer.from_file(sys.argv[1]), json.load(sys.stdin.buffer))))
