"""The parts of the Klondike search. docs/solver.md tells how they fit together."""
