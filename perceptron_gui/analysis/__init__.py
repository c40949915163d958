"""Statistics and evaluation, as numbers. Their tables and sentences are in wording/."""
