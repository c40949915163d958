"""A page of finished text, and one writer for each form that it is handed in as."""
