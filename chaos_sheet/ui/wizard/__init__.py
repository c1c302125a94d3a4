"""The wizard, which lets the GM answer any procedure."""
