"""One folder for each tab. No tab knows another."""
