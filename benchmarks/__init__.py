"""Side-by-side timings of pypsych, R and Python peers."""
