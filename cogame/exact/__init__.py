"""Numbers, integer tables, subset transforms and the certified LP. Knows nothing of players."""
