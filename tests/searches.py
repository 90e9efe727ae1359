"""Runs a solver's search."""

from itertools import islice

SLICES = 200_000


def answers(search, slices=SLICES):
    return [answer for answer in islice(search, slices) if answer]


def proof(search):
    *guesses, last = answers(search)
    assert last.proved and not any(guess.proved for guess in guesses)
    assert next(search, "ended") == "ended"
    return last
