"""WFRP itself: a profile, what is held, attacks and armour. It knows no god."""
