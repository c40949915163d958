"""Experiment files and exports."""
