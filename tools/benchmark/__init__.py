"""Times every feature beside a bare Pyxel program: python -m tools.benchmark"""
