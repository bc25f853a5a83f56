"""Plain versions of our methods, written as a competent user would write them."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy.optimize import minimize_scalar

COVERAGE = 0.9


def wes_on_a_grid(Q: np.ndarray, start: int) -> np.ndarray:
    """Backtest WES on the rows `Q` from `start` on, and return the theta behind each forecast.

    This is the authors' method: it keeps a state and a running loss for each of 999 thetas.
    """
    thetas = np.arange(1, 1000) / 1000
    states = np.tile(Q[0], (len(thetas), 1))
    losses = np.zeros(len(thetas))
    chosen, forecasts = [], []
    for row in range(1, len(Q)):
        if row >= start:
            best = losses.argmin()
            chosen.append(thetas[best])
            forecasts.append(states[best].copy())  # Unused, but part of a backtest's work.
        errors = Q[row] - states
        losses += np.einsum("km,km->k", errors, errors)
        states += thetas[:, None] * errors
    return np.array(chosen)


def wes_by_brent(Q: np.ndarray) -> float:
    """Estimate the theta of WES on the rows `Q`, by a bounded search."""

    def loss(theta: float) -> float:
        state, total = Q[0], 0.0
        for row in Q:
            error = row - state
            total += np.mean(error**2)
            state = state + theta * error
        return total

    return minimize_scalar(loss, bounds=(0, 1), method="bounded", options={"xatol": 1e-5}).x


def torch_tube(
    X: np.ndarray,
    y: np.ndarray,
    *,
    hidden: Sequence[int],
    steps: int,
    batch_size: int,
    seeds: int,
    recurrent: bool,
) -> None:
    """Train our network, with our loss, optimiser and schedule, in an ordinary PyTorch loop.

    Parameters
    ----------
    X, y : ndarray
        The predictors and the outcomes.
    hidden : sequence of int
        The units in each hidden layer.
    steps, batch_size : int
        The number of gradient steps, and the rows in each.
    seeds : int
        How many networks to train, one after another.
    recurrent : bool
        Whether the layers are LSTMs, which read each row of `X` as a window.
    """
    import torch
    from torch import nn

    torch.set_num_threads(1)
    inputs = torch.tensor(X, dtype=torch.float32)
    outcomes = torch.tensor(y, dtype=torch.float32)
    if recurrent:
        inputs = inputs[:, :, None]
    shapes = list(pairwise([inputs.shape[-1], *hidden]))

    def features(layers: list[nn.Module], batch: torch.Tensor) -> torch.Tensor:
        for layer in layers:
            batch = layer(batch)[0] if recurrent else layer(batch).relu()
        return batch[:, -1] if recurrent else batch

    for seed in range(seeds):
        torch.manual_seed(seed)
        if recurrent:
            layers = [nn.LSTM(*shape, batch_first=True) for shape in shapes]
        else:
            layers = [nn.Linear(*shape) for shape in shapes]
        head = nn.Linear(hidden[-1], 2)
        head.bias.data = torch.tensor([-1.6, 1.6])
        optimiser = torch.optim.AdamW(nn.ModuleList([*layers, head]).parameters(), lr=0.01)
        schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, steps)
        for rows in torch.randint(len(y), (steps, batch_size)):
            lower, upper = head(features(layers, inputs[rows])).T
            actual = outcomes[rows]
            beyond = torch.where(actual >= (lower + upper) / 2, actual - upper, lower - actual)
            loss = torch.where(beyond > 0, COVERAGE * beyond, (COVERAGE - 1) * beyond).mean()
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
