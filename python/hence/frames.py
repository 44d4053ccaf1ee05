"""DataFrames in and out. Only this module needs pandas."""

from collections.abc import Hashable, Iterable

from .document import Document
from .parser import Texts
from .process import Answer
from .program import HenceError, call

try:
    import pandas as pd
except ImportError as error:
    raise ImportError("DataFrames need pandas: pip install pandas") from error


def split(source: Texts | pd.DataFrame, text_field: str, id_field: str | None) -> tuple[Texts, pd.DataFrame | None]:
    """Return the texts by ID, and a table's other columns. A missing text is an empty one, as in a CSV file."""
    if isinstance(source, pd.Series):
        return source.astype(object).fillna(""), None
    if not isinstance(source, pd.DataFrame):
        return source, None
    text, identifier = _column(source, text_field), _column(source, id_field or "id")
    if identifier is None and not id_field:
        identifier = _column(source, "doc_id")
    if text is None or id_field and identifier is None:
        name, option = (text_field, "text_field") if text is None else (id_field, "id_field")
        raise HenceError(f"no column {name!r} among {list(source.columns)}: name one with {option}")
    if identifier is not None:
        source = source.set_index(identifier, drop=identifier != text)
    return source[text].astype(object).fillna(""), source.drop(columns=[text])


def _column(table: pd.DataFrame, name: str) -> Hashable | None:
    if name in table.columns:
        return name
    return next((column for column in table.columns if str(column).strip().lower() == name.lower()), None)


def to_frame(documents: Iterable[Document]) -> pd.DataFrame:
    rows = [row | {"doc_id": document.id} for document in documents for row in document._rows]
    names = list(rows[0]) if rows else call(["parse", "--from=jsonl", "--format=csv"]).strip().split(",")
    frame = pd.DataFrame(rows, columns=names)
    for name in ["connective", "inferred_connective", "cause", "effect"]:
        frame[name] = frame[name].mask(frame[name] == "")
    return frame.astype({"connective_start": "Int64", "connective_end": "Int64"})


def stats(rows: list[Answer], names: list[str], others: pd.DataFrame | None) -> pd.DataFrame:
    frame = pd.DataFrame(rows, columns=names)
    frame = frame.astype({name: float for name in names if name.endswith("_per_1000")})
    if others is None:
        return frame
    others = others.reset_index(drop=True).rename(columns={name: f"input_{name}" for name in names})
    return pd.concat([frame[["doc_id"]], others, frame.drop(columns="doc_id")], axis="columns")
