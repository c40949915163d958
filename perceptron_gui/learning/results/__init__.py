"""Reading a result off a run: its curves, the best line, the average and the vote."""
