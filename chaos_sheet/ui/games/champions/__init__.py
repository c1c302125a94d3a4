"""The pages and commands of Champions of Chaos."""
