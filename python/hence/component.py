"""The spaCy component: nlp.add_pipe("hence"). spaCy finds it through an entry point."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span

from . import document
from .parser import Parser


@dataclass
class Relation:
    """A relation over spaCy's tokens. Each span reaches from its first piece to its last."""

    type: str
    sense: str
    confidence: float
    connective: Span | None
    arg1: Span | None
    arg2: Span | None
    cause: Span | None
    effect: Span | None


class Component:
    """Fills doc._.relations, and doc.spans["hence"] with every piece of every connective and argument."""

    def __init__(self, parser: Parser) -> None:
        self.parser = parser

    def __call__(self, doc: Doc) -> Doc:
        return _annotate(doc, self.parser.parse(doc.text))

    def pipe(self, docs: Iterable[Doc], batch_size: int | None = None) -> Iterator[Doc]:
        ahead, behind = itertools.tee(docs)
        for parsed in self.parser.pipe(doc.text for doc in ahead):
            yield _annotate(next(behind), parsed)


@Language.factory("hence", default_config={"options": {}}, assigns=["doc.spans", "doc._.relations"])
def make_component(nlp: Language, name: str, options: dict[str, Any]) -> Component:
    # Not on import: spaCy imports this module for every pipeline, and others use the name too.
    Doc.set_extension("relations", getter=_relations, force=True)
    return Component(Parser(**options))


def _annotate(doc: Doc, parsed: document.Document) -> Doc:
    doc.user_data["hence"] = parsed._rows  # plain values, because spaCy cannot store a Span there
    pieces = (
        doc.char_span(start, end, label, alignment_mode="expand", span_id=str(r.id))
        for r in parsed.relations
        for label, part in [("Connective", r.connective), ("Arg1", r.arg1), ("Arg2", r.arg2)]
        for start, end in part.pieces
    )
    doc.spans["hence"] = [piece for piece in pieces if piece]
    return doc


def _relations(doc: Doc) -> list[Relation]:
    def span(part: document.Span | None) -> Span | None:
        return doc.char_span(part.start, part.end, alignment_mode="expand") if part else None

    text = doc.text
    found = (document.relation(row, text) for row in doc.user_data.get("hence", []))
    return [
        Relation(r.type, r.sense, r.confidence, *map(span, [r.connective, r.arg1, r.arg2, r.cause, r.effect]))
        for r in found
    ]
