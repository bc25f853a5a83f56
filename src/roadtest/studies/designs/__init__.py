"""Protocols. Each has `prepare`, which makes data model-ready, and `folds`, which cuts it into fits."""
