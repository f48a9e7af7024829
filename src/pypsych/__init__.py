"""R's psych package in Python."""
