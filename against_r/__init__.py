"""Comparisons with real R: the stored reference outputs, and random calls run live."""
