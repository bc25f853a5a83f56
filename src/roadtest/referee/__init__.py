"""`evaluate`: give each column of a table of forecasts a role, then hand it to the shared scoring.

The work runs one way: `sources` opens the files, `roles` names each column's role, `rows` parses
the columns, `horizons` and `outcomes` complete the rows, and `forecasts` stacks them by kind.
"""
