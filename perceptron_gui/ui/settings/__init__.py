"""The column of settings beside the tabs."""
