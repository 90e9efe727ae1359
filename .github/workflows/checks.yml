name: Checks
on: [pull_request, workflow_call]
permissions:
  contents: read
jobs:
  checks:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - name: Fetch the pinned engine, for the browser tests
        if: runner.os == 'Linux'
        run: pip install . && retro web --out "$RUNNER_TEMP/site" --self-contained
      - if: runner.os == 'Linux'
        run: bash .ci/run
      - if: runner.os != 'Linux'
        shell: bash
        run: |
          pip install -e ".[dev]"
          ruff check .
          ruff format --check .
          mypy
          lint-imports --no-cache
          pytest
