"""The Tube authors' quirks, each against a slow and literal version."""

import jax
import numpy as np
import pandas as pd
import pytest
import yaml
from sklearn.model_selection import train_test_split
from support import MIRROR, ROOT, needs_mirror

import roadtest as rt
from papers.tube import benchmark, readers, training
from papers.tube.conformal import TCR
from papers.tube.designs import AuthorsFolds, AuthorsSplits
from papers.tube.kernel import KernelMachine
from papers.tube.losses import AuthorsQD, AuthorsTube, Quantiles
from papers.tube.lstm import TLSTM
from papers.tube.networks import Tube
from roadtest.models.networks.architectures import MLP
from roadtest.models.networks.trainer import Optimiser, Trainer
from roadtest.studies.sources import Source

STUDIES = yaml.safe_load((ROOT / "papers/tube/paper.yaml").read_text())["studies"]


def given(bounds):
    """A stand-in for a network, whose outputs are `bounds`."""
    return lambda X, key=None: jax.numpy.asarray(bounds)


def line(n, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 3))
    return X, 5 + X[:, 0] + rng.normal(size=n)


def literal_tube(y, lower, upper, t, r, delta, far_bound):
    if y < lower:
        loss = t * (lower - y)
    elif y > upper:
        loss = t * (y - upper)
    elif (y > r * (lower + upper)) != far_bound:
        loss = (1 - t) * (upper - y)
    else:
        loss = (1 - t) * (y - lower)
    return loss + delta * abs(upper - lower)


@pytest.mark.parametrize(("far_bound", "sort"), [(False, False), (True, False), (False, True)])
def test_the_authors_tube_loss_has_their_four_cases(far_bound, sort):
    rng = np.random.default_rng(0)
    y, bounds = rng.normal(1, 1, 200), rng.normal([0, 2], 1, (200, 2))
    read_as = np.sort(bounds) if sort else bounds
    each = [literal_tube(y[i], *read_as[i], 0.9, 0.65, 0.03, far_bound) for i in range(200)]
    loss = AuthorsTube(0.9, 0.65, 0.03, far_bound, sort).loss(given(bounds), None, y, None)
    assert loss == pytest.approx(np.mean(each), rel=1e-5)


def test_their_split_is_the_definitions_only_at_one_half():
    y, bounds = np.linspace(9, 13, 200), np.tile([10.0, 12.0], (200, 1))
    for r, agrees in [(0.5, True), (0.3, False)]:
        theirs = AuthorsTube(0.9, r, 0.0).loss(given(bounds), None, y, None)
        assert np.isclose(theirs, rt.tube_loss(y, *bounds.T, 0.9, r).mean()) == agrees


@pytest.mark.parametrize("power", [1, 2])
def test_qd_fines_a_shortfall_to_its_power(power):
    y, bounds = np.array([0.0, 0.0, 0.0, 9.0]), np.array([[-1, 1], [-2, 2], [-3, 3], [-1, 1.0]])
    loss = AuthorsQD(0.95, 255.0, 0.01, power).loss(given(bounds), None, y, None)
    assert loss == pytest.approx(12 / 3.001 + 0.01 * 4 / (0.95 * 0.05) * 0.2**power, rel=1e-5)


def test_an_epoch_shows_each_row_once_and_ends_on_a_short_batch():
    rng = np.random.default_rng(0)
    first, second = training.epochs(10, count=2, batch_size=4, rng=rng, decay=True)
    assert [part.rows.shape for part in first] == [(2, 4), (1, 2)]
    orders = [np.concatenate([part.rows.ravel() for part in epoch]) for epoch in [first, second]]
    assert sorted(orders[0]) == sorted(orders[1]) == list(range(10))
    assert list(orders[0]) != list(orders[1])
    schedule = np.concatenate([part.schedule for part in first + second])
    np.testing.assert_allclose(schedule, 0.01 ** (np.arange(6) / 10_000))


def test_the_trainer_takes_adams_steps_through_those_epochs():
    (X, y), rng = line(10), np.random.default_rng(0)
    network = MLP(3, [], np.array([5.0]), rng)
    each_epoch = list(training.epochs(10, count=5, batch_size=4, rng=rng, decay=True))
    optimiser = Optimiser(0.02, direction=training.KERAS_ADAM)
    trainer = Trainer(network, Quantiles(np.array([0.3])), X, y, optimiser=optimiser)
    trained = training.run_epochs(trainer, iter(each_epoch)).last

    design = np.column_stack([X, np.ones(10)])
    weights, mean, square = np.append(network.weights[0].astype(float), 5.0), 0, 0
    batches = [rows for epoch in each_epoch for part in epoch for rows in part.rows]
    for step, rows in enumerate(batches, start=1):
        gradient = design[rows].T @ ((y[rows] < design[rows] @ weights) - 0.3) / len(rows)
        mean, square = 0.9 * mean + 0.1 * gradient, 0.999 * square + 0.001 * gradient**2
        direction = mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.999**step)) + 1e-7)
        weights = weights - 0.02 * 0.01 ** ((step - 1) / 10_000) * direction
    np.testing.assert_allclose(np.append(trained.weights[0], trained.biases[0]), weights, atol=1e-5)


def test_early_stopping_counts_epochs_since_the_lowest_loss():
    class Scripted:
        network = 0

        def take(self):
            self.network += 1
            return [5, 6, 4, 4, 7, 1][self.network - 1]

    trained = training.run_epochs(Scripted(), iter([[]] * 6), patience=2)
    assert (trained.last, trained.best, trained.lowest_loss) == (5, 3, 4)


def test_first_weights_have_the_scales_of_keras():
    rng = np.random.default_rng(0)
    assert training.glorot_uniform(rng, 100, 300).var() == pytest.approx(2 / 400, rel=0.03)
    assert training.glorot_normal(rng, 100, 300).var() == pytest.approx(2 / 400, rel=0.03)
    he = training.he_normal(rng, 100, 300)
    assert he.var() == pytest.approx(2 / 100, rel=0.03)
    assert abs(he).max() < 2.28 * np.sqrt(2 / 100)
    recurrent = training.orthogonal(rng, 5, 20)
    np.testing.assert_allclose(recurrent @ recurrent.T, np.eye(5), atol=1e-12)


def test_the_lstm_has_relu_cells_and_drops_out_only_in_training():
    X, y = line(40)
    settings = {"hidden": [4, 3], "dropout": [0.5, 0.5], "learning_rate": 0.05, "batch_size": 36}
    model = TLSTM(coverage=0.95, delta=0.01, epochs=3, **settings).fit(X, y)
    network = jax.device_get(model.networks_[0])

    def literal(window):
        sequence = window[:, None]
        for weight, bias in zip(network.weights, network.biases, strict=True):
            output, cell, outputs = np.zeros(len(bias) // 4), 0, []
            for x in sequence:
                gates = np.split(np.append(x, output) @ weight + bias, 4)
                write, keep, _, read = 1 / (1 + np.exp(-np.array(gates)))
                cell = keep * cell + write * np.maximum(gates[2], 0)
                output = read * np.maximum(cell, 0)
                outputs.append(output)
            sequence = outputs
        return sequence[-1] @ network.head_weight + network.head_bias

    expected = [literal(window) for window in X]
    np.testing.assert_allclose(model.predict_interval(X), expected, atol=1e-5)
    assert not np.allclose(network(np.float32(X), jax.random.key(0)), expected, atol=1e-3)


def test_tcr_widens_by_the_plain_quantile_of_rows_that_it_did_not_train_on():
    X, y = line(60)
    settings = {"coverage": 0.9, "units": 8, "batch_size": 40, "epochs": 5}
    bounds = Tube(**settings).fit(X[:40], y[:40]).predict_interval(X)
    misses = np.sort(np.maximum(bounds[40:, 0] - y[40:], y[40:] - bounds[40:, 1]))
    margin = misses[18]  # The 0.9 quantile of 20 lies at position 17.1, and rounds up.
    calibrated = TCR(calibration_rows=20, **settings).fit(X, y).predict_interval(X)
    np.testing.assert_allclose(calibrated, bounds + np.array([-margin, margin]))


def test_the_kernel_machine_takes_the_authors_subgradient_steps():
    X, y = line(30)
    model = KernelMachine(coverage=0.8, test_range=(2.0, 3.0), bandwidth=2**-7, delta=0.13)
    model.fit(X, y)

    rng = np.random.default_rng(0)
    intercepts, coefficients = rng.random(2) * [2, 3], rng.random((30, 2))
    step, calm, calm_counts = 0.6, 0, []
    while step >= 1e-5:
        bounds = intercepts + coefficients  # The kernel matrix is the identity.
        calm = calm + 1 if (bounds[:, 0] <= bounds[:, 1]).all() else 0
        calm_counts.append(calm)
        gradient = np.zeros((30, 2))
        for i, (lower, upper) in enumerate(bounds):
            if y[i] < lower:
                gradient[i, 0] = 0.8
            elif y[i] > upper:
                gradient[i, 1] = -0.8
            elif y[i] > (lower + upper) / 2:
                gradient[i, 1] = 0.2
            else:
                gradient[i, 0] = -0.2
        if calm >= 6:
            gradient += [-0.13, 0.13]
        coefficients -= step * gradient / 30
        intercepts -= step * gradient.mean(axis=0)
        step /= 1.05
    assert calm_counts[0] == 0 and calm_counts[-1] >= 6
    np.testing.assert_allclose(model.predict_interval(X + 50)[0], intercepts, atol=1e-3)


def test_the_benchmark_judges_by_width_only_near_the_target():
    judge = benchmark.JudgedByWidth(Quantiles(np.array([0.05, 0.95])), 0.9)
    y = np.arange(100.0)
    for outputs, score in [((0, 89), 89), ((90, 0), 90), ((0, 79), 10), ((0, 99), 10)]:
        network = given(np.tile(np.array(outputs, float), (100, 1)))
        assert judge.validation_loss(network, None, y) == pytest.approx(score, rel=1e-4)


@pytest.mark.parametrize("model_class", [benchmark.Tube, benchmark.RQR, benchmark.SQR])
def test_the_benchmark_picks_the_rate_that_learns_and_keeps_the_units(model_class):
    X, y = line(150)
    model = model_class(coverage=0.9, epochs=60, dropout=0, tune={"learning_rate": [1e-9, 0.02]})
    lower, upper = model.fit(X, 1000 * y).predict_interval(X).T / 1000
    assert model.chosen_ == {"learning_rate": 0.02}
    assert np.mean((lower <= y) & (y <= upper)) > 0.75


@pytest.fixture
def made_up_facebook(tmp_path):
    """Its outcome is the row's number."""
    rows = pd.DataFrame(np.random.default_rng(0).normal(3, 2, (167, 53))).assign(last=range(167))
    rows[7] = 0.0
    rows.to_csv(tmp_path / "facebook.csv", index=False)
    return tmp_path / "facebook.csv"


def folds_of(design, path):
    source = Source(reader="papers.tube.readers.facebook", file=str(path))
    return list(design.folds(design.prepare({"set": source}, {}, (0, 1)), "all", (0, 1)))


def test_the_authors_splits_stay_when_the_networks_seeds_move(made_up_facebook):
    design = AuthorsSplits(design="", coverage=0.9, seeds=2, first_seed=50, first_split={"set": 21})
    fold = folds_of(design, made_up_facebook)[1]
    train, rest = train_test_split(np.arange(167), test_size=0.4, random_state=22)
    calibration, test = train_test_split(rest, test_size=0.5, random_state=22)
    assert list(fold.y_train) == [*train, *calibration]
    assert list(fold.actual) == list(test)
    assert fold.settings == {"random_state": 51, "calibration_rows": 33, "coverage": 0.9}
    every_row = np.vstack([fold.X_train, fold.X_test])
    np.testing.assert_allclose(every_row.std(axis=0), np.arange(53) != 7)


def test_the_servo_folds_cover_150_rows_and_reveal_the_test_range(made_up_facebook):
    folds = folds_of(AuthorsFolds(design="", coverage=0.8, seeds=1), made_up_facebook)
    tested = {row for fold in folds for row in fold.actual}
    assert (len(folds), len(tested)) == (10, 150)
    for fold in folds:
        assert set(fold.y_train) == tested - set(fold.actual)
        assert fold.settings["test_range"] == [fold.actual.min(), fold.actual.max()]


def test_the_facebook_reader_refuses_another_table(made_up_facebook):
    assert readers.facebook(made_up_facebook).X.shape == (167, 53)
    made_up_facebook.write_text("a,b\n1,2\n")
    with pytest.raises(ValueError, match="2 columns"):
        readers.facebook(made_up_facebook)


def test_the_synthetic_studies_score_their_training_points():
    examples = readers.sinc("uniform", n=50, seed=3)
    assert examples.test_rows == 50
    assert list(examples.y[:50]) == list(examples.y[50:])
    np.testing.assert_allclose(np.diff(examples.bounds), 1.9)


@needs_mirror
@pytest.mark.parametrize(
    ("name", "shape"), [("star", (2161, 39)), ("community", (1994, 100)), ("auto_mpg", (392, 7))]
)
def test_the_readers_give_the_authors_inputs(name, shape):
    file = STUDIES["tube_conformal_published"]["data"][name]["file"]
    X = getattr(readers, name)(MIRROR / file).X
    assert X.shape == shape
    assert X.notna().all(axis=None)


def test_the_fair_studies_spell_out_every_setting():
    # The design gives the first three, and without `tune` nothing is tuned.
    left_open = {"coverage", "random_state", "shuffle", "tune"}
    for name, study in STUDIES.items():
        for label, entry in study["models"].items():
            if name == "tube_defaults" or "." in entry["model"]:
                continue
            stated = {*entry["params"], *entry.get("grid", {}), *entry["params"].get("tune", {})}
            settings = set(getattr(rt, entry["model"])().get_params())
            assert settings - stated - left_open == set(), f"{name}: {label}"
