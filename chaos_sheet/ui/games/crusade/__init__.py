"""The pages and dialogs of Black Crusade."""
