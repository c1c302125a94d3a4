"""An offline character sheet and campaign tracker for Champions of Chaos."""
