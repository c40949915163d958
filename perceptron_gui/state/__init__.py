"""Everything behind the window, without Qt: the document, and what follows from it."""
