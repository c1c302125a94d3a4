"""Sheets as plain text and as Markdown."""
