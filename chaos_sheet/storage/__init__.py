"""Campaigns and packs on disk."""
