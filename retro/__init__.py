"""Two solitaires of the DOS years."""
