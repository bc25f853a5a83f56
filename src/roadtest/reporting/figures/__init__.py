"""Figures, drawn without pyplot so that nothing global changes."""
