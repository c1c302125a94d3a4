"""The ways to run a command: in the wizard, unattended, in a batch, or as a simulation."""
