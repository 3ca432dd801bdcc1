"""Explain a model: a row and a background make a game, whose values go to the features."""
