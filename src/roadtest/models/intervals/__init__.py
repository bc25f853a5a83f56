"""Prediction intervals: the Tube loss (arXiv 2412.06853) and its rivals."""
