"""The kinds of forecast. Each is one object, which owns its columns, losses and exhibits."""
