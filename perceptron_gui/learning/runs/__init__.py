"""Making a run, keeping it, and going back to any moment of it."""
