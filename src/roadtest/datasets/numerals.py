"""Numbers as people spell them. One decimal mark must fit every cell."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from roadtest._utils.types import Array

MISSING_WORDS = ["", ".", "..", "-", "--", "\u2013", "\u2014", "na", "n/a", "n.a.", "#n/a"]
MISSING_WORDS += ["nan", "null", "none", "<na>", "nat"]
# Numbers that loggers and databases write for "no value".
_NINES = [float("9" * n + end) for n in range(2, 13) for end in ["", ".9", ".99", ".999"]]
_CODES = [*_NINES, 777, 888, 7777, 8888, 9998, 99998, 32767, 32768, 65535, 1e9, 2**31 - 1, 2**31]
_NEGATIVE_CODES = [1, 9, 77, 88, 98, 998, 1000, 10_000, 1e6, *_CODES]
USUAL_CODES = frozenset(_CODES + [-code for code in _NEGATIVE_CODES])
HUGE = 1e20


class BadCell(ValueError):
    """The cell at `position` cannot be read; `problem` ends the sentence that says so."""

    def __init__(self, position: int | np.integer, problem: str) -> None:
        self.position = int(position)
        self.problem = problem


def matches(text: pa.Array, pattern: str) -> Array:
    """Which cells of `text` hold the regular expression `pattern`. Empty cells do not."""
    found = pc.match_substring_regex(text, pattern).fill_null(False)
    return found.to_numpy(zero_copy_only=False)


def _spelling(decimal: str) -> str:
    group = "[. ]" if decimal == "," else "[, ]"
    whole = rf"(\d+|[1-9]\d{{0,2}}({group}\d{{3}})+|[1-9]\d?({group}\d\d)+{group}\d{{3}})"
    return rf"^[-+]?({whole}([{decimal}]\d*)?|[{decimal}]\d+)(e[-+]?\d+)?$|^[-+]?inf(inity)?$"


def parse_numbers(
    text: pa.Array, rows: int, decimal: str | None, missing: list[str], semicolons: bool
) -> Array:
    """Parse columns of `rows` cells each, laid end to end in `text`.

    `decimal` is the decimal mark, if the user gave one, and `missing` the user's own words for a
    missing value. Files with `semicolons` often write fifteen hundred as 1.500.
    """
    if missing:
        text = _blanked(text, missing)
    values = None if decimal == "," else _plain_numbers(text)
    if values is None:
        text = _blanked(pc.ascii_lower(text), MISSING_WORDS)
        values = None if decimal == "," else _plain_numbers(text)
    if values is not None:
        if decimal is None and not matches(text[:100], r"\.(\d\d?|\d{4,})$|^-?0\.").any():
            _require_decimal_points(text, rows, semicolons)
        return values

    if matches(text, r"[^-\d.,e]").any():
        tidying = {"\u2212": "-", "[\u00a0\u2009\u202f'\u2019]": " ", " ?[$€£¥] ?": ""}
        for pattern, plain in (tidying | {r"^\((.*)\)$": r"-\1"}).items():
            text = pc.replace_substring_regex(text, pattern, plain)
    present = text.is_valid().to_numpy(zero_copy_only=False)
    misfits = {mark: present & ~matches(text, _spelling(mark)) for mark in decimal or ".,"}
    mark = min(misfits, key=lambda mark: misfits[mark].sum())
    if misfits[mark].any():
        position = misfits[mark].argmax()
        if matches(text[position : position + 1], _spelling("." if mark == "," else ","))[0]:
            raise BadCell(position, f"lacks the decimal mark {mark!r} of the rest. Use one mark.")
        mend = "Correct it, leave the cell empty, or declare it with the option missing."
        raise BadCell(position, f"is not a number. {mend}")
    if decimal is None and not any(misfit.any() for misfit in misfits.values()):
        _refuse_ambiguous(matches(text, ","))
        _require_decimal_points(text, rows, semicolons)
    for group in [" ", "." if mark == "," else ","]:
        text = pc.replace_substring(text, group, "")
    return pc.replace_substring(text, ",", ".").cast(pa.float64()).to_numpy(zero_copy_only=False)


def _plain_numbers(text: pa.Array) -> Array | None:
    """A clean table needs only a cast. That is slow to fail, so a sample goes first."""
    try:
        text[:100].cast(pa.float64())
        return text.cast(pa.float64()).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        return None


def _blanked(text: pa.Array, words: list[str]) -> pa.Array:
    text = pc.utf8_trim_whitespace(text)
    return pc.if_else(pc.is_in(text, pa.array(words)), None, text)


def _require_decimal_points(text: pa.Array, rows: int, semicolons: bool) -> None:
    """If every point could mark thousands, doubt it between semicolons, or beside 937."""
    points = pc.sum(pc.match_substring(text, ".")).as_py()
    if not points:
        return
    doubtful = matches(text, r"^[-+]?[1-9]\d{0,2}\.\d{3}$").reshape(-1, rows)
    if doubtful.sum() < points:
        return
    if not semicolons:
        hundreds = matches(text, r"^[-+]?\d{3}$").reshape(-1, rows)
        doubtful = doubtful & hundreds.any(axis=1, keepdims=True)
    _refuse_ambiguous(doubtful)


def _refuse_ambiguous(doubtful: Array) -> None:
    if doubtful.any():
        raise BadCell(doubtful.argmax(), "is ambiguous. Set the option decimal to ',' or '.'.")


def refuse_missing_codes(values: Array) -> None:
    """Stop at a number such as -999 that lies far from the rest of its column.

    `values` has a row for each column of the table.
    """
    extremes = np.array([np.fmin.reduce(values, axis=1), np.fmax.reduce(values, axis=1)]).T
    for place, ends in enumerate(extremes.tolist()):
        if USUAL_CODES.isdisjoint(ends) and not max(-ends[0], ends[1]) >= HUGE:
            continue
        column = values[place]
        coded = np.isin(column, list(USUAL_CODES)) | (np.abs(column) >= HUGE)
        rest = column[~coded & ~np.isnan(column)]
        if len(rest) < 3:
            continue
        low, high = rest.min(), rest.max()
        reach = 2 * ((high - low) or abs(high))
        far = coded & ((column < low - reach) | (column > max(high + reach, 2 * high)))
        if low >= 0:  # Among sales, -999 is a code however widely they range.
            far |= coded & (column <= -99)
        if far.any():
            raise BadCell(
                place * len(column) + far.argmax(),
                f"looks like a code for a missing value, as the rest lie from {low:g} to {high:g}. "
                "If so, give it to the option missing; if it is real, set that option to none.",
            )
