"""Why an update works: a sentence on what it did, and four diagrams."""
