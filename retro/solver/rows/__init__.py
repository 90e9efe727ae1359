"""The parts of the Gambler's search. docs/solver.md tells how they fit together."""
