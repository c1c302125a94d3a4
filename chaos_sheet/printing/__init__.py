"""Sheet blocks laid out on pages."""
