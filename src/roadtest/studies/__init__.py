"""From a config entry to forecasts and their scores."""
