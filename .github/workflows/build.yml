name: Test and build

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  PYTHON: python

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.14", "3.15"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: constraints.txt
      - if: runner.os == 'Linux'
        run: .ci/run
      - if: runner.os == 'macOS'
        run: scripts/test -q
      - if: runner.os == 'Windows'
        shell: cmd
        run: scripts\test.bat -q

  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux bundle needs a glibc at least as new as its builder's, so this one is old.
          - { os: ubuntu-latest, container: "buildpack-deps:jammy" }
          - { os: windows-latest }
          - { os: macos-latest }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version-file: .python-version
      - if: runner.os != 'Windows'
        run: scripts/bundle
      - if: runner.os == 'Windows'
        shell: cmd
        run: choco install nsis --yes --no-progress && scripts\bundle.bat
      - uses: actions/upload-artifact@v4
        with:
          name: perceptron-lab-${{ runner.os }}
          path: dist/perceptron-lab-*
          compression-level: 0
          if-no-files-found: error
