"""How the three street detectors are trained. docs/reference/training.md has the commands."""
