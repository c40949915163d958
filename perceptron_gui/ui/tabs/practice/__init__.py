"""The practice view, which takes the place of the tabs while a student works a run."""
