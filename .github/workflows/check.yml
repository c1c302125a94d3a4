# This workflow has never been run, and the project has not been tried on Windows or macOS.
# A failure in its first runs may be a fault in this file or in a test, as well as in the app.
name: Lint, test and bundle

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      # Nothing is pinned or cached, so run.py installs the newest Qt for this Python.
      - uses: actions/setup-python@v6
        id: python
        with:
          python-version: "3.14"

      # The libraries that run.py lists, and a font for the scripts that the app's own fonts lack.
      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends \
            libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon0 \
            libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxcb-xkb1 \
            libxkbcommon-x11-0 libsm6 libice6 fonts-dejavu-core

      - name: Lint
        run: python packaging/run.py --lint
        env:
          # import-linter draws its report in characters that Windows' default encoding lacks.
          PYTHONIOENCODING: utf-8

      # Each check runs even if an earlier one failed, so that one run shows every fault.
      - name: Test
        if: ${{ !cancelled() && steps.python.outcome == 'success' }}
        run: python packaging/run.py --test

      - name: Bundle and smoke-test
        if: ${{ !cancelled() && steps.python.outcome == 'success' }}
        run: python packaging/run.py --bundle

      # An artifact keeps neither links nor the permission to run a file, but a tar archive does.
      - name: Archive the app
        shell: bash
        run: tar --create --gzip --file chaos-sheet.tar.gz --directory dist "$APP"
        env:
          APP: ${{ runner.os == 'macOS' && 'Chaos Sheet.app' || 'chaos-sheet' }}

      - uses: actions/upload-artifact@v6
        with:
          name: chaos-sheet-${{ runner.os }}-${{ runner.arch }}
          path: chaos-sheet.tar.gz
          if-no-files-found: error
          retention-days: 14
