"""Losses and tests, as functions of arrays. NaN marks a date that is missing."""
