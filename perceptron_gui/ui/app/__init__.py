"""The application: launching, the window and its menus."""
