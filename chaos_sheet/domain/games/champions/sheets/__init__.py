"""The sheets, histories and exports that describe a champion and his followers."""
