"""The table workshop: the screen and dialogs in which the GM edits tables and manages packs."""
