"""Forecasting models. They know nothing of files or configs."""
