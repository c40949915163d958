"""Numbers into sentences, formulas and tables, in either language."""
