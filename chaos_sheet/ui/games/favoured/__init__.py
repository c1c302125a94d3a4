"""The tracker for Favoured of the Gods."""
