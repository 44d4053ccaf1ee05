"""Writes the tiny tokenisers in internal/ml/subword/testdata, and the ids that they give to texts.json there."""

import json
from pathlib import Path

from subword_ids import reference_ids
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, trainers

TESTDATA = Path(__file__).parents[2] / "internal/ml/subword/testdata"


def byte_level(texts: list[str], *, prefix_space: bool) -> Tokenizer:
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=prefix_space)
    trainer = trainers.BpeTrainer(
        vocab_size=600,
        special_tokens=["<s>", "<pad>", "</s>", "<unk>"],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    tokenizer.train_from_iterator(texts, trainer)
    tokenizer.add_special_tokens(["<mask>"])  # beyond the model's own vocabulary
    return tokenizer


def word_piece(texts: list[str], normalizer: normalizers.Normalizer) -> Tokenizer:
    """Picks the pieces by a rule, because the library's trainer gives other ones in each run."""
    splitter = pre_tokenizers.BertPreTokenizer()
    words = [word for text in texts for word, _ in splitter.pre_tokenize_str(normalizer.normalize_str(text))]
    letters = set("".join(words)) - {"q"}  # so that some words are unknown
    first = letters | {word[:4] for word in words[::2]}
    later = letters | {word[-3:] for word in words[::3]}
    special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    pieces = special + sorted(first) + sorted("##" + piece for piece in later)
    vocabulary = {piece: i for i, piece in enumerate(pieces)}
    tokenizer = Tokenizer(models.WordPiece(vocabulary, unk_token="[UNK]", max_input_chars_per_word=20))
    tokenizer.normalizer = normalizer
    tokenizer.pre_tokenizer = splitter
    tokenizer.add_special_tokens(special)
    return tokenizer


def main() -> None:
    texts = json.loads((TESTDATA / "texts.json").read_bytes())
    lowercase_only = normalizers.BertNormalizer(clean_text=False, handle_chinese_chars=False, strip_accents=False)
    fixtures = {
        "bpe": byte_level(texts, prefix_space=False),
        "bpe-prefix-space": byte_level(texts, prefix_space=True),
        "cased": word_piece(texts, normalizers.BertNormalizer(lowercase=False)),
        "uncased": word_piece(texts, normalizers.BertNormalizer(lowercase=True)),
        "lowercase-only": word_piece(texts, lowercase_only),
    }
    for name, tokenizer in fixtures.items():
        tokenizer.save(str(TESTDATA / f"{name}.json"), pretty=False)
        (TESTDATA / f"{name}.ids.json").write_text(json.dumps(reference_ids(tokenizer, texts)) + "\n")


if __name__ == "__main__":
    main()
