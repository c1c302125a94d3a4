"""The parts of a sheet that the GM may leave out."""

from chaos_sheet.domain.sheets import blocks

BOXES = blocks.BOXES
KNOWN = blocks.KNOWN
SECRET = blocks.SECRET
LOOKS = "Looks"
STORY = "Story"
SKILLS = "Skills"
TRAPPINGS = "Trappings"
TIES = "Rivals and kin"
DEEDS = "Deeds"
BATTLES = "Battles"
GLOSSARY = "Glossary"
TABLES = blocks.REWARD_TABLES
ATTRIBUTES = blocks.ATTRIBUTES_TABLE
CRITICALS = "Critical charts"
