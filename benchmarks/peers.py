"""Plain versions of our methods, written as a competent user would write them."""

import numpy as np
from scipy.optimize import minimize_scalar


def wes_on_a_grid(Q, start):
    """The authors' expanding window: a state and a running loss for each of 999 thetas."""
    thetas = np.arange(1, 1000)[:, None] / 1000
    states, losses, chosen, forecasts = np.tile(Q[0], (999, 1)), np.zeros(999), [], []
    for t in range(1, len(Q)):
        if t >= start:
            chosen.append(thetas[best := losses.argmin(), 0])
            forecasts.append(states[best].copy())
        errors = Q[t] - states
        losses += np.einsum("km,km->k", errors, errors)
        states += thetas * errors
    return np.array(chosen)


def wes_by_brent(Q):
    def loss(theta):
        state, total = Q[0], 0.0
        for row in Q:
            error = row - state
            total += np.mean(error**2)
            state = state + theta * error
        return total

    return minimize_scalar(loss, bounds=(0, 1), method="bounded", options={"xatol": 1e-5}).x


def torch_tube(X, y, hidden, steps, batch, seeds, recurrent):
    """The same net, loss, optimiser and schedule as ours, in an ordinary PyTorch loop."""
    import torch
    from torch import nn

    torch.set_num_threads(1)
    X, y = torch.tensor(X, dtype=torch.float32), torch.tensor(y, dtype=torch.float32)
    for seed in range(seeds):
        torch.manual_seed(seed)
        sizes = list(zip([1 if recurrent else X.shape[1], *hidden], hidden, strict=False))
        layers = [
            nn.LSTM(a, b, batch_first=True) if recurrent else nn.Linear(a, b) for a, b in sizes
        ]
        head = nn.Linear(hidden[-1], 2)
        head.bias.data = torch.tensor([-1.6, 1.6])
        optimiser = torch.optim.AdamW(nn.ModuleList([*layers, head]).parameters(), 0.01)
        schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, steps)
        for rows in torch.randint(len(y), (steps, batch)):
            x, target = X[rows][:, :, None] if recurrent else X[rows], y[rows]
            for layer in layers:
                x = layer(x)[0] if recurrent else layer(x).relu()
            lower, upper = head(x[:, -1] if recurrent else x).T
            beyond = torch.where(target >= (lower + upper) / 2, target - upper, lower - target)
            optimiser.zero_grad()
            torch.where(beyond > 0, 0.9 * beyond, -0.1 * beyond).mean().backward()
            optimiser.step()
            schedule.step()
