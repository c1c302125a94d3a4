"""The open campaign: changing it, saving it unasked, and sharing its sheets."""
