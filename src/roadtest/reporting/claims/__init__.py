"""Published claims beside our results, with verdicts that stated rules compute."""
