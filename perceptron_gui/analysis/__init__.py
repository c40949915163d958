"""Summary statistics and evaluation."""
