"""The window, one module or folder a page."""
