"""Arrays and labelled frames as matplotlib plots. Nothing here imports pyplot unless it must make a figure."""
