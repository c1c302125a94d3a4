"""What happens between games: places, and what rival champions do to them and to one another."""
