"""What the loop's floats stand for, in each arithmetic."""
