"""Import and export of tables, and export of sheets, in other programs' formats."""
