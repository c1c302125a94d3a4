"""A warband's sheets, cards and JSON export."""
