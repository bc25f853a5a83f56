"""The Tube paper's claims. They are judged on the paper's training, not on our warm start."""

import numpy as np
import pandas as pd

from roadtest.reporting.claims import rules
from roadtest.reporting.claims.evidence import Evidence
from roadtest.reporting.claims.rules import Finding

SIX_SERIES = ["electric", "sunspots", "swh", "temperature", "births", "beer"]


def _intervals(evidence: Evidence, study: str) -> dict[str, dict[str, pd.Series]]:
    rows = evidence.table(f"tube_{study}", "intervals")
    return {
        series: {row["model"]: row for _, row in part.iterrows()}
        for series, part in rows.groupby("series", sort=False)
    }


def _only(evidence: Evidence, study: str) -> dict[str, pd.Series]:
    return next(iter(_intervals(evidence, study).values()))


def _seconds(evidence: Evidence, study: str) -> pd.DataFrame:
    return evidence.table(f"tube_{study}", "timings", "series", "model")["median_seconds"].unstack()


def _width(row: pd.Series, paper: float) -> Finding:
    return rules.width(row["mpiw"], paper, row["mpiw_se"], f"At coverage {row['picp']:.3f}.")


def coverage_converges(evidence: Evidence, _: float) -> Finding:
    rows = evidence.table("tube_growth", "intervals")
    gaps = (rows["picp"] - rows["coverage"]).abs().to_numpy()
    note = (
        "The gap to the target shrinks, and ends under 0.01. Coverage as n grows: "
        f"{', '.join(rows['picp'].map('{:.3f}'.format))}."
    )
    return rules.conditions([gaps[-1] < gaps[0], gaps[-1] < 0.01], note)


def tuned_r(evidence: Evidence, _: float) -> Finding:
    found = _only(evidence, "skewed")
    tuned, rivals = found["tube_tuned"], [found["tube_half"], found["quantile"]]
    figures = "; ".join(f"{row['mpiw']:.2f} at {row['picp']:.3f}" for row in [tuned, *rivals])
    holds = [rules.valid(tuned), *(tuned["mpiw"] < rival["mpiw"] for rival in rivals)]
    return rules.conditions(
        holds,
        f"The tuned r is valid, and narrower than r = 0.5 and than quantile regression ({figures}).",
    )


def kernel_faster(evidence: Evidence, _: float) -> Finding:
    pairs = [("symmetric", "tube r=0.5"), ("skewed", "tube_half")]
    holds = [
        (seconds := _seconds(evidence, study).iloc[0])[model] < seconds["quantile"]
        for study, model in pairs
    ]
    return rules.conditions(
        holds, "With each kernel. It is one machine against two, on the same solver and steps."
    )


def delta_narrows(evidence: Evidence, _: float) -> Finding:
    found = _only(evidence, "servo")
    plain, tuned = found["tube delta=0"], found["tube_auto"]
    figures = " to ".join(f"{row['mpiw']:.2f} at {row['picp']:.3f}" for row in [plain, tuned])
    return rules.conditions(
        [tuned["mpiw"] < plain["mpiw"], rules.valid(tuned)],
        f"On servo the chosen delta narrows the interval, and it stays valid ({figures}).",
    )


def closer_than_qd(evidence: Evidence, _: float) -> Finding:
    found = _only(evidence, "qd")
    tube, errors = found.pop("tube")["smse"], [row["smse"] for row in found.values()]
    return rules.conditions(
        np.less(tube, errors),
        f"Tube's SMSE ({tube:.3f}) is below QD's at each softening ({min(errors):.3f} to {max(errors):.3f}).",
    )


def qd_is_sensitive(evidence: Evidence, _: float) -> Finding:
    widths = [row["mpiw"] for model, row in _only(evidence, "qd").items() if model != "tube"]
    note = f"QD's width moves by over {rules.WIDTH:.0%} with its softening ({min(widths):.2f} to {max(widths):.2f})."
    return rules.conditions([max(widths) > (1 + rules.WIDTH) * min(widths)], note)


def outliers(evidence: Evidence, _: float) -> Finding:
    clean, *spoilt = _intervals(evidence, "outliers").values()
    widest = max(found["tube"]["mpiw"] for found in spoilt) / clean["tube"]["mpiw"]
    holds = {
        "Tube stays valid": all(rules.valid(found["tube"]) for found in spoilt),
        f"its width stays within {rules.WIDTH:.0%}": widest < 1 + rules.WIDTH,
        "RQR, with its bounds sorted, loses validity": any(
            not rules.valid(found["rqr"]) for found in spoilt
        ),
        "over 1% of RQR's bounds cross": any(found["rqr"]["crossing"] > 0.01 for found in spoilt),
    }
    said = "; ".join(f"{condition}: {'yes' if one else 'no'}" for condition, one in holds.items())
    return rules.conditions(
        holds.values(), f"{said}. Tube grows {widest:.1f} times as wide. The recipe is ours."
    )


def benchmark_wins(evidence: Evidence, paper: float) -> Finding:
    def wins(model: str) -> list[bool]:
        return [
            all(
                rules.outdoes(found[model], found[rival], or_comparable=True)
                for rival in ["rqr", "qrnn", "sqr", "qd"]
            )
            for found in _intervals(evidence, "benchmark").values()
        ]

    return rules.count(
        wins("tube"),
        paper,
        12,
        f"That these are the paper's sets is inferred. With our warm start: {sum(wins('tube_warm'))}.",
    )


def lstm_wins(evidence: Evidence, paper: float) -> Finding:
    found = _intervals(evidence, "lstm")
    return rules.count(
        (rules.outdoes(found[name]["t_lstm"], found[name]["q_lstm"]) for name in SIX_SERIES),
        paper,
        6,
    )


def lstm_time_saved(evidence: Evidence, paper: float, which: str) -> Finding:
    seconds = _seconds(evidence, "lstm").loc[SIX_SERIES]
    joint = (1 - seconds["t_lstm"] / seconds["q_lstm_joint"]).median()
    note = f"It is one network against two. Against one network with two outputs the median saving is {joint:.2f}."
    return rules.saving((1 - seconds["t_lstm"] / seconds["q_lstm"]).agg(which), paper, note)


def lstm_width(evidence: Evidence, paper: float, series: str) -> Finding:
    return _width(_intervals(evidence, "lstm")[series]["t_lstm"], paper)


def conformal_comparable(evidence: Evidence, _: float) -> Finding:
    sets, seconds = _intervals(evidence, "conformal").values(), _seconds(evidence, "conformal")
    holds = [rules.outdoes(found["tcr"], found["cqr"], or_comparable=True) for found in sets]
    faster = (seconds["tcr"] < seconds["cqr"]).all()
    return rules.conditions(
        [*holds, faster],
        f"TCR is better or comparable on each set ({sum(holds)} of {len(holds)}), and faster on all.",
    )


def conformal_width(evidence: Evidence, paper: float, series: str, model: str) -> Finding:
    if series not in (found := _intervals(evidence, "conformal")):
        return Finding(
            rules.NOT_TESTABLE, note="We know of no copy of this data set that can be pinned."
        )
    return _width(found[series][model], paper)


def text_similarity(evidence: Evidence, _: float) -> Finding:
    levels = _intervals(evidence, "text").values()
    holds = [
        rules.outdoes(found["tube"], found[rival])
        for found in levels
        for rival in ["qrgb", "qrnn", "hts", "mdn"]
    ]
    return rules.conditions(
        holds, "Tube beats each rival at each level. The data set and embeddings are our choice."
    )


def synthetic_width(evidence: Evidence, paper: float, which: str) -> Finding:
    return _width(
        _only(evidence, "qd")["tube"]
        if which == "sinc"
        else _only(evidence, "shift")["tube r=0.5"],
        paper,
    )
