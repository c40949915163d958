"""The Explore tab: statistics and pictures of the data, before any training."""

from perceptron_gui.ui.explore.tab import ExploreTab

__all__ = ["ExploreTab"]
