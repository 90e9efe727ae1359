"""A Klondike coach that never sees a face-down tableau card."""

from retro.solver.coach.advice import Tip, advise, play_out
from retro.solver.coach.view import Seen, seen

__all__ = ["Seen", "Tip", "advise", "play_out", "seen"]
