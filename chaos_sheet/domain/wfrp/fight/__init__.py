"""Fighting: the rules of a blow, a fight played unattended, and one played at the table."""
