"""What the mouse does on the canvas. Places are pixels within the plot."""
