"""Reading tables from text, CSV, workbooks and Foundry. `read.py` runs the stages in turn."""
