"""LGB+ and LGBA+: boosting with a linear and a tree channel (Goulet Coulombe, arXiv 2605.09740)."""
