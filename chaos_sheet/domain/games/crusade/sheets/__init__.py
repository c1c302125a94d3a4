"""A crusading warband, described for the window, the page and scripts."""
