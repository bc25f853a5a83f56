"""The designs. Each prepares a study's data once, and cuts it into fits for each model."""
