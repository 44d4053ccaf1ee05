"""What parsing gives: documents, their relations, and spans of their text."""

import html
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from .process import Answer, request
from .program import call


@dataclass(slots=True)
class Span:
    """A connective or argument. Offsets index the document's text.

    A span with a gap has several pieces, and its text is theirs, joined by spaces.
    A connective that is not in the text is an empty span, which is false.
    """

    text: str
    start: int
    end: int
    pieces: list[tuple[int, int]]

    def __bool__(self) -> bool:
        return bool(self.pieces)

    def __str__(self) -> str:
        return self.text


@dataclass(slots=True)
class Relation:
    """A discourse relation. `hence senses` explains its type, its sense and its arguments."""

    id: int
    type: str
    sense: str
    confidence: float
    connective: Span
    arg1: Span
    arg2: Span
    inferred_connective: str | None  # what could be inserted in an implicit relation
    cause: Span | None  # arg1 or arg2, if the relation is causal
    effect: Span | None
    probabilities: dict[str, float] | None  # with the option probabilities=True


@dataclass(repr=False)
class Document:
    """A parsed text. In a notebook it shows itself in the viewer."""

    id: Hashable
    text: str
    _rows: list[Answer]
    _flags: Sequence[str] = field(compare=False)

    @cached_property
    def relations(self) -> list[Relation]:
        return [relation(row, self.text) for row in self._rows]

    def to_html(self) -> str:
        """Return the viewer's page, which needs no other file. The text is parsed again for it."""
        return call(["parse", "--from=jsonl", "--format=html", *self._flags], request((self.id, self.text)))

    def _repr_html_(self) -> str:
        page = html.escape(self.to_html())
        style = "width:100%;height:32em;border:0"
        return f'<iframe title="Discourse relations" sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'

    def __repr__(self) -> str:
        return f"<Document {self.id!r}: {len(self._rows)} relations in {self.text[:40]!r}>"


def relation(row: Answer, text: str) -> Relation:
    arg1, arg2 = _span(row["arg1_pieces"], text), _span(row["arg2_pieces"], text)
    connective = _span(row["connective_pieces"], text, arg2.start)
    cause = effect = None
    if row["cause"]:
        cause, effect = (arg1, arg2) if row["cause"] == row["arg1"] else (arg2, arg1)
    return Relation(
        row["relation_id"],
        row["type"],
        row["sense"],
        row["confidence"] or 0.0,
        connective,
        arg1,
        arg2,
        row["inferred_connective"] or None,
        cause,
        effect,
        row.get("probabilities"),
    )


def _span(pieces: list[list[int]], text: str, place_if_empty: int = 0) -> Span:
    if not pieces:
        return Span("", place_if_empty, place_if_empty, [])
    if len(pieces) == 1:
        start, end = pieces[0]
        return Span(text[start:end], start, end, [(start, end)])
    pairs = [(start, end) for start, end in pieces]
    return Span(" ".join([text[start:end] for start, end in pairs]), pairs[0][0], pairs[-1][1], pairs)
