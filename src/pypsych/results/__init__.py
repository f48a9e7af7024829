"""One immutable record for each analysis. Labelled tables are built when first asked for."""
