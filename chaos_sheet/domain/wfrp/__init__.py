"""The core WFRP rules: profiles, holdings, attacks and armour. None of it needs a god."""
