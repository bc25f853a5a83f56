"""Forecasts of a series of distributions, each held as a row of quantiles."""
