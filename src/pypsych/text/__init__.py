"""Numbers in, psych's printed summaries out. Nothing here computes a statistic."""
