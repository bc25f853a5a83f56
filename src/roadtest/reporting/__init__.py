"""Tables, figures, the scorecard and the HTML report. Nothing here fits a model."""
