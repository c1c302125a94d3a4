"""Widgets and views that every game uses."""
