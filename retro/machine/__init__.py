"""The pure state machine: step(state, event) gives the next state and its effects."""
