name: Release the download
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  checks:
    uses: ./.github/workflows/checks.yml
  build:
    needs: checks
    strategy:
      fail-fast: false
      matrix:
        # A Linux build runs only where the C library is as new as its builder's.
        os: [ubuntu-24.04, macos-latest, macos-26-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq xvfb xdotool openbox x11-xkb-utils libgl1 libegl1 libgl1-mesa-dri
      - run: pip install -e ".[dev,standalone]"
      - run: python -m tools.build_standalone
      - run: RETRO_ARCHIVE=$(echo dist/*) pytest tests/hosts/desktop/test_standalone.py
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: dist/*
  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" retro-solitaire-* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
