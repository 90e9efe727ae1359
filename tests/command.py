"""Runs `retro` as a user would, with no display."""

import json
import os
import subprocess
import sys

HEADER = '{"retro": 1, "game": "klondike", "deal": 11982}\n'
CONTRACT = (
    HEADER + '{"press": "left", "on": "stock"}\n{"wait": 30, "press": "middle", "on": "table"}\n'
)


def no_display():
    return {
        name: value
        for name, value in os.environ.items()
        if not name.endswith(("DISPLAY", "DRIVER"))
    }


def retro(*words, command=(sys.executable, "-m", "retro"), **options):
    words = [*command, *map(str, words)]
    return subprocess.run(
        words, env=no_display(), capture_output=True, text=True, timeout=120, **options
    )


def reports(*words):
    run = retro(*words, "--json")
    assert run.returncode == 0, run.stderr
    return [json.loads(line) for line in run.stdout.splitlines()]


def refused(*words):
    run = retro(*words)
    assert (run.returncode, run.stdout) == (2, "")
    assert "Traceback" not in run.stderr
    return run.stderr
