"""Models that forecast a series from its own history alone."""
