"""What a name such as `arima-lo-90`, `q_0.1` or `garch_VaR` says about its column."""

import re
from dataclasses import dataclass, replace

_GAP = r"[-_ .:/()\[\]]"
_START = rf"^(?P<before>.*?)(?:^|{_GAP}+|(?-i:(?<=[a-z])(?=[A-Z]))|(?=lower|upper))"
_END = rf"(?:{_GAP}+(?P<after>.*))?$"
_LEVEL = r"(?P<level>\d+(?:\.\d+)?) ?(?P<percent>%|pct)?"
_FILLER = r"(?:ci|pi|conf|confidence|prediction|interval|bound|band|limit)"

_BOUND = re.compile(
    rf"{_START}(?:(?:^|[cp]i{_GAP}?|(?=[\d.]+%))(?P<first_level>\d\d(?:\.\d+)?)%?{_GAP}*)?"
    rf"(?:(?!prediction){_FILLER}{_GAP}?)*"
    r"(?:(?P<lower>lower|low|lo|lwr|lb|lcl|lci|min|floor|pessimistic|l(?=\d\d$))"
    r"|upper|high|hi|upr|up|ub|ucl|uci|max|ceiling|optimistic|[uh](?=[5-9]\d$))"
    rf"(?:{_GAP}?{_FILLER})*(?:{_GAP}*{_LEVEL})?{_END}",
    re.IGNORECASE,
)
# Without a partner, such a name may as well be a model's: "low", or "bottom_up".
_PLAINLY_A_BOUND = re.compile(
    rf"(^|{_GAP})(lower|upper|lwr|upr|lo|hi|[lu]b|[lu]c[li])($|{_GAP}|\d)|bound|(?-i:Lower|Upper)",
    re.IGNORECASE,
)
_QUANTILE = re.compile(
    rf"{_START}(?:(?:quantile|percentile|ql|q|p){_GAP}?|^(?=0\.\d+$)|(?=[\d.]+%$)){_LEVEL}\)?$",
    re.IGNORECASE,
)
_RISK = re.compile(
    rf"{_START}(?:(?P<var>var|value{_GAP}at{_GAP}risk)|es|cvar|expected{_GAP}shortfall)"
    rf"(?:{_GAP}*{_LEVEL})?{_END}",
    re.IGNORECASE,
)
RISK_LEVELS = [0.001, 0.005, 0.01, 0.025, 0.05, 0.1]


@dataclass(frozen=True)
class Part:
    """A column's `role` in the forecast of a `model` ("" if unnamed), at a `level`.

    A part that is not `sure` counts only beside its partner, such as the other bound.
    """

    role: str
    model: str
    level: float | None
    sure: bool = True


def parts_named(columns: list[str]) -> dict[str, Part]:
    """Those of the `columns` that are named as bounds, quantiles or measures of risk."""
    found = {}
    for column in columns:
        part = _risk(column) or _bound(column) or _quantile(column)
        if part is not None:
            found[column] = part
    bare = [column for column in found if re.fullmatch(r"0\.\d+", column)]
    if len(bare) == 1:  # Alone, "0.3" is a model that is named after its setting.
        del found[bare[0]]
    _as_coverage(found)
    present = {(part.role, part.model, part.level) for part in found.values()}
    certain = {(part.role, part.model) for part in found.values() if part.sure}

    def has_partner(part: Part) -> bool:
        if part.role in ("lower", "upper"):
            return {(side, part.model, part.level) for side in ("lower", "upper")} <= present
        if part.role == "expected_shortfall":
            return ("value_at_risk", part.model, part.level) in present and part.model != ""
        if part.role == "value_at_risk" and part.model:
            return ("expected_shortfall", part.model, part.level) in present
        return (part.role, part.model) in certain

    return {
        column: part
        for column, part in found.items()
        if part.sure
        or has_partner(part)
        or (part.role == "expected_shortfall" and ("value_at_risk", part.model) in certain)
    }


def _as_coverage(parts: dict[str, Part]) -> None:
    """lower_10 and upper_90 state their percentiles. Together they cover 0.8."""
    named = {(part.role, part.model, part.level): column for column, part in parts.items()}
    for (role, model, level), lower in named.items():
        if role != "lower" or level is None or level >= 0.5 or ("upper", model, level) in named:
            continue
        upper = named.get(("upper", model, round(1 - level, 10)))
        if upper is not None:
            for column in [lower, upper]:
                parts[column] = replace(parts[column], level=round(1 - 2 * level, 10))


def _model(match: re.Match[str]) -> str:
    pieces = [match["before"], match.groupdict().get("after")]
    return "_".join(piece.strip("-_ .()[]") for piece in pieces if piece)


def _share(digits: str, percent: bool = False) -> float:
    """0.9, 90 and 90% are all 0.9. Likewise 025 is 0.025 and 975 is 0.975."""
    number = float(digits)
    if number < 1 and not percent:
        return number
    return round(number / (1000 if re.fullmatch(r"\d{3}", digits) else 100), 10)


def _bound(name: str) -> Part | None:
    match = _BOUND.match(name)
    if match is None:
        return None
    digits = match["level"] or match["first_level"]
    return Part(
        role="lower" if match["lower"] else "upper",
        model=_model(match),
        level=_share(digits) if digits else None,
        sure=bool(_PLAINLY_A_BOUND.search(name)),
    )


def _quantile(name: str) -> Part | None:
    match = _QUANTILE.match(name)
    if match is None:
        return None
    digits = match["level"]
    level = _share(digits, percent=bool(match["percent"]))
    # "ar_p2" and "Q1" are no quantiles, unless "p50" stands beside them.
    usual = re.fullmatch(r"\d[05]|01|99|025|975|\d+\.\d+", digits) or match["percent"]
    return Part("quantile", _model(match), level, sure=bool(usual)) if 0 < level < 1 else None


def _risk(name: str) -> Part | None:
    """The level is that of the tail: a 99% VaR is at 0.01."""
    match = _RISK.match(name)
    if match is None:
        return None
    level, digits = None, match["level"]
    if digits:
        share = _share(digits, percent=bool(match["percent"]))
        level = round(min(share, 1 - share), 10)
    # VAR may be a vector autoregression, and ES exponential smoothing.
    sure = bool(re.search(r"VaR|(?i:risk|shortfall|cvar)", name))
    if match["var"] and level in RISK_LEVELS:
        sure = sure or bool(match["percent"]) or digits not in ("1", "5", "10")
    return Part(
        "value_at_risk" if match["var"] else "expected_shortfall", _model(match), level, sure
    )
