"""Architectures, and the one trainer that every neural net uses."""
