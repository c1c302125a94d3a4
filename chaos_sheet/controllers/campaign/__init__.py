"""The open campaign: changing it, saving it automatically, and sharing its sheets."""
