"""Opening, saving, recovering and exporting, with their dialogs."""
