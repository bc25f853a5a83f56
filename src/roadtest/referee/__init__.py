"""`evaluate`: the role of each column of a table of forecasts, then the shared scoring."""
