"""Printing: turning a campaign into pages, and sending them to a PDF or a printer."""
