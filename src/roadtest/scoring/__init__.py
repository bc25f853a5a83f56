"""From a forecast table to tidy tables of losses and tests. Nothing here sees a model."""
