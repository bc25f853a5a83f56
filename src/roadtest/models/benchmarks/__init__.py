"""Standard regressors, against which other point forecasts are measured."""

from roadtest.models.benchmarks.forest import Forest as Forest
from roadtest.models.benchmarks.given import Given as Given
from roadtest.models.benchmarks.kernel_ridge import KernelRidge as KernelRidge
from roadtest.models.benchmarks.ols import OLS as OLS
from roadtest.models.benchmarks.ridge import Ridge as Ridge
