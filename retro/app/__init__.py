"""Joins the parts: input to the machine, the machine to the disk, the state to the screen."""
