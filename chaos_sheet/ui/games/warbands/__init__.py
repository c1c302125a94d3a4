"""The pages and dialogs of Chaos Warbands."""
