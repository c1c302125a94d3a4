"""Where a campaign stands: the front page for the GM, and the recap for his players."""
