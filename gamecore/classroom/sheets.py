"""Reading CSV files as spreadsheets save them."""

import csv
import io
from collections.abc import Callable
from pathlib import Path

from gamecore.classroom.names import plain
from gamecore.errors import FileError
from gamecore.files import FORMULA, MEGABYTE, read_text

SIZE_LIMIT = 20 * MEGABYTE
SEPARATORS = ",;\t|"


def read_sheet(
    path: Path, is_header: Callable[[list[str]], bool], wanted: str
) -> tuple[list[str], list[list[str]]]:
    """The header, as plain lower-case words, and the rows below it, padded to its width.

    Titles above the header, blank rows and Markdown fences are dropped. `wanted` describes the
    header.
    """
    text = read_text(path, limit=SIZE_LIMIT)
    if text.startswith("PK\x03\x04"):
        raise FileError(f"{path} is a spreadsheet's own file. Save it as CSV.")
    found = []
    for separator in SEPARATORS:
        try:
            reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
            rows = [[_unguard(field.strip()) for field in row] for row in reader]
        except csv.Error as error:
            raise FileError(f"{path} is not a CSV file: {error}.") from None
        rows = [row for row in rows if any(row) and not row[0].startswith("```")]
        headers = [(n, list(map(plain, row))) for n, row in enumerate(rows[:20])]
        found += [(header, rows[n + 1 :]) for n, header in headers if is_header(header)]
    if not found:
        raise FileError(f"{path} needs a header row with {wanted}.")
    header, rows = max(found, key=lambda table: sum(map(bool, table[0])))
    for row in rows:
        if any(row[len(header) :]):
            raise FileError(
                f"{path}: the row that starts {row[0]!r} has more columns than the header. "
                "Put quotes around a name with a comma in it."
            )
    rows = [row for row in rows if list(map(plain, row)) != header]
    return header, [(row + [""] * len(header))[: len(header)] for row in rows]


def _unguard(field: str) -> str:
    """A field without the quote that `write_sheet` puts before a formula."""
    return field[1:] if field.startswith("'") and FORMULA.match(field, 1) else field
