"""The picture of the points and the line, and the tools that act on it."""
