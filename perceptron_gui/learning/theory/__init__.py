"""Separability, Novikoff's bound and the widest margin."""
