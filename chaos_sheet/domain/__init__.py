"""Campaigns and the games played in them. No Qt and no files."""
