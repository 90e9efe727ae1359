"""The frame loop: input to the machine, the machine to the records, the state to the screen."""
