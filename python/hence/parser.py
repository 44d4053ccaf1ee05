"""A model with options."""

import os
from collections.abc import Generator, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from .document import Document
from .process import Pool, Record
from .program import Option, flags

if TYPE_CHECKING:
    import pandas as pd

Texts = Iterable[str] | Mapping[Any, str]

# These say where texts come from and where results go, which is this package's business.
STREAM_OPTIONS = {"format", "from", "h", "help", "id_field", "keep_going", "o", "output", "split", "text_field"}


class Parser:
    """Parses with the options of `hence parse`, as in Parser(model="accurate", min_confidence=0.5).

    The program starts at the first call and stays for the next. A parser may be
    shared by threads, pickled, and used after a fork.
    """

    def __init__(self, **options: Option) -> None:
        if refused := STREAM_OPTIONS.intersection(name.strip("_") for name in options):
            raise TypeError(f"{min(refused)} is an option for files: give it to hence.run")
        self._options = options
        self._flags = flags(options)
        self._parsing = Pool(["parse", "--from=jsonl", "--format=documents", *self._flags])
        self._counting = Pool(["stats", "--from=jsonl", "--format=json", *self._flags])

    def parse(self, text: str) -> Document:
        """Find the relations of one text."""
        return Document(0, text, self._parsing.ask((0, text))["relations"], self._flags)

    def pipe(self, texts: Texts) -> Generator[Document, None, None]:
        """Yield a document for each text, in order, working a little ahead on all cores.

        A document's ID is its key in a mapping or Series, and otherwise its position.
        """
        answers = self._parsing.stream(records(texts))
        return (Document(*record, answer["relations"], self._flags) for record, answer in answers)

    def relations_frame(
        self, texts: "Texts | pd.DataFrame", text_field: str = "text", id_field: str | None = None
    ) -> "pd.DataFrame":
        """Return a row for each relation, with the columns of `hence parse --format csv`."""
        from . import frames

        column, _ = frames.split(texts, text_field, id_field)
        return frames.to_frame(self.pipe(column))

    def stats_frame(
        self, texts: "Texts | pd.DataFrame", text_field: str = "text", id_field: str | None = None
    ) -> "pd.DataFrame":
        """Return a row for each text, with the columns of `hence stats`."""
        from . import frames

        column, others = frames.split(texts, text_field, id_field)
        rows = [answer | {"doc_id": record[0]} for record, answer in self._counting.stream(records(column))]
        return frames.stats(rows, list(rows[0] if rows else self._counting.ask((0, ""))), others)

    def close(self) -> None:
        """End the program now. A later call starts it again."""
        self._parsing.close()
        self._counting.close()

    def __enter__(self) -> "Parser":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, dict[str, Option]]:
        return {"options": self._options}

    def __setstate__(self, state: dict[str, dict[str, Option]]) -> None:
        Parser.__init__(self, **state["options"])


def records(texts: Texts) -> Iterator[Record]:
    if isinstance(texts, str | bytes | os.PathLike):
        raise TypeError("expected several texts: give one text to parse, and read a file first")
    if hasattr(texts, "columns"):
        raise TypeError('expected texts, not a table: give one column, such as table["text"]')
    return iter(texts.items()) if hasattr(texts, "items") else enumerate(texts)
