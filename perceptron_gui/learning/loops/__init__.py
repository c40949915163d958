"""The one training loop, and the rules in the form that it calls."""
