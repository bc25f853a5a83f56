"""Each test against R, statsmodels, arch or its author's code."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from support import ORACLE, oracle

import roadtest as rt


def losses(case, data):
    return [abs(data.y - data[name]) ** case["options"].get("power", 2) for name in ["f1", "f2"]]


@oracle("dm_forecast")
def test_diebold_mariano_matches_r(case, data):
    options, expected = case["options"], case["output"]
    found = {
        side: rt.diebold_mariano(
            *losses(case, data), options["h"], options["varestimator"], alternative=side
        )
        for side in ["two-sided", "less", "greater"]
    }
    if expected["h_used"] != options["h"]:  # R gave up on the horizon; we keep it.
        bartlett = rt.diebold_mariano(*losses(case, data), options["h"], "bartlett")
        assert (found["less"].variance, found["less"].statistic) == ("bartlett", bartlett.statistic)
        assert "negative long-run variance" in found["less"].note
        return
    assert found["less"].statistic == pytest.approx(expected["statistic"], rel=1e-9)
    for side, result in found.items():
        assert result.pvalue == pytest.approx(
            expected[f"p_{side.replace('-', '_')}"], rel=1e-9, abs=1e-12
        )


@oracle("dm_hac")
def test_diebold_mariano_matches_statsmodels(case, data):
    found = rt.diebold_mariano(
        *losses(case, data), case["options"]["h"], "bartlett", lags=case["options"]["lag"]
    )
    assert_allclose(
        [found.statistic, found.pvalue], list(case["output"].values()), rtol=1e-9, atol=1e-12
    )


@oracle("mincer_zarnowitz")
def test_mincer_zarnowitz_matches_r(case, data):
    options = case["options"]
    cov = {"NeweyWest": "newey-west", "HC0": "newey-west"}.get(
        options["cov"], options["cov"].lower()
    )
    lags = options.get("lag", 0) if cov == "newey-west" else None
    found = rt.mincer_zarnowitz(data.y, data[options["forecast"]], cov=cov, lags=lags)
    names = {
        "alpha": "alpha",
        "beta": "beta",
        "alpha_se": "se_alpha",
        "beta_se": "se_beta",
        "r2": "r2",
    }
    for ours, theirs in (
        names | {"wald": "wald_chi2", "pvalue": "p_F", "pvalue_chi2": "p_chi2"}
    ).items():
        tolerance = 1e-5 if "level" in case["input"] else 1e-9
        assert getattr(found, ours) == pytest.approx(
            case["output"][theirs], rel=tolerance, abs=1e-12
        )


@oracle("clark_west")
def test_clark_west_matches_r(case, data):
    found = rt.clark_west(data.y, data.f1, data.f2, lags=case["options"]["lag"])
    assert found.pvalue == pytest.approx(case["output"]["p_one_sided"], rel=1e-9, abs=1e-12)


@oracle("giacomini_white")
def test_giacomini_white_matches_her_code(case, data):
    found = rt.giacomini_white(
        *losses(case, data), case["options"]["h"], conditional=case["options"]["conditional"]
    )
    assert_allclose(
        [found.statistic, found.pvalue],
        [case["output"]["statistic"], case["derived"]["p"]],
        1e-9,
        1e-12,
    )


@oracle("coverage")
def test_coverage_tests_match_r(case, data):
    missed, rate = data.actual < data[case["options"]["var_column"]], case["options"]["p"]
    count, joint = rt.kupiec(missed, rate), rt.christoffersen(missed, rate)
    found = [count.misses, count.statistic, count.pvalue, joint.statistic, joint.pvalue]
    assert_allclose(
        found,
        [case["output"][name] for name in ["hits", "lr_uc", "p_uc", "lr_cc", "p_cc"]],
        atol=1e-8,
    )


@oracle("mcs_arch")
def test_the_confidence_set_matches_arch(case, data):
    options, expected = case["options"], case["output"]
    statistic = {"TR": "range", "Tmax": "max"}[options["statistic"]]
    if options["bootstrap"] == "given":
        resamples = np.loadtxt(ORACLE / options["indices"], dtype=int, delimiter=",")
        found = rt.model_confidence_set(data, statistic=statistic, resamples=resamples)
        assert (found.pvalues.to_dict(), found.included) == (
            expected["pvalues"],
            expected["included"],
        )
    else:
        scheme = options["bootstrap"].split()[0]
        found = rt.model_confidence_set(
            data, statistic=statistic, block=options["block"], bootstrap=scheme
        )
        assert found.pvalues.to_dict() == pytest.approx(expected["pvalues"], abs=0.05)
