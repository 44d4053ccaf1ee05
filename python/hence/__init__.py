"""Discourse relations in English text, found by the hence program.

Keyword options are those of the command: model="accurate" is --model accurate.
"""

import functools
import json
import os
from collections.abc import Generator, Iterable
from typing import TYPE_CHECKING, Any

from .document import Document, Relation, Span
from .parser import Parser, Texts
from .program import FilePath, HenceError, HenceWarning, Option, call, flags

if TYPE_CHECKING:
    import pandas as pd

__all__ = [
    "Document",
    "HenceError",
    "HenceWarning",
    "Parser",
    "Relation",
    "Span",
    "parse",
    "pipe",
    "relations_frame",
    "run",
    "score",
    "stats_frame",
    "to_frame",
]


def parse(text: str, **options: Option) -> Document:
    """Find the relations of one text."""
    return _parser(options).parse(text)


def pipe(texts: Texts, **options: Option) -> Generator[Document, None, None]:
    """Yield a document for each text, lazily and in order."""
    return _parser(options).pipe(texts)


def relations_frame(
    texts: "Texts | pd.DataFrame", text_field: str = "text", id_field: str | None = None, **options: Option
) -> "pd.DataFrame":
    """Return a row for each relation, with the columns of `hence parse --format csv`."""
    return _parser(options).relations_frame(texts, text_field, id_field)


def stats_frame(
    texts: "Texts | pd.DataFrame", text_field: str = "text", id_field: str | None = None, **options: Option
) -> "pd.DataFrame":
    """Return a row for each text, with the columns of `hence stats`."""
    return _parser(options).stats_frame(texts, text_field, id_field)


def to_frame(documents: Iterable[Document]) -> "pd.DataFrame":
    """Return the table of relations_frame for documents that are parsed already."""
    from . import frames

    return frames.to_frame(documents)


def score(gold: FilePath, system: FilePath, **options: Option) -> dict[str, Any]:
    """Return the figures of `hence score --json`."""
    figures: dict[str, Any] = json.loads(run("score", gold, system, json=True, **options))
    return figures


def run(command: str, *arguments: FilePath, **options: Option) -> str:
    """Run any command, as in run("parse", "dataset", output="system.json"), and return what it prints."""
    return call([command, *flags(options), "--", *arguments])


def _parser(options: dict[str, Option]) -> Parser:
    # A model that was trained again under the same name must not be answered by the old one.
    paths = [value for value in options.values() if isinstance(value, str | os.PathLike) and os.path.isfile(value)]
    files = tuple((os.path.abspath(path), os.path.getmtime(path)) for path in paths)
    hashable: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list | set) else value for name, value in options.items()
    }
    return _recent_parser(files, **hashable)


@functools.lru_cache(maxsize=4)
def _recent_parser(_files: tuple[tuple[str, float], ...], **options: Option) -> Parser:
    return Parser(**options)
