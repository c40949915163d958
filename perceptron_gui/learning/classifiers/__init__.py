"""What a run learns: one line, a line for each class, a kernel sum or a vote."""
