"""EDGE (Gupta et al., 2021) and its baselines on DailyDialog."""
