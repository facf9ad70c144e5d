"""Drivers write a model's prompts and read its replies. Other packages may use `contract`, and nothing else."""
