"""The mathematics: arrays in, a solution out. No validation and no labels, only NumPy."""
