"""Anything that a user passes becomes one validated, labelled value."""
