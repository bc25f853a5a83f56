"""Standard regressors, against which other point forecasts are measured."""
