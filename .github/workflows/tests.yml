# Runs the tests on Linux, macOS and Windows. Only Linux runs those that drive a browser.
name: Tests

on:
  workflow_dispatch:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  linux:
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.14"]
    runs-on: ubuntu-24.04 # Its image has a chromium that is no snap.
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/setup-node@v6
        with:
          node-version: 22
          package-manager-cache: false
      - run: make node_modules test
        env:
          REQUIRE_BROWSER: "1"
      - run: make test ARGS=tests/test_failures.py

  macos:
    runs-on: macos-15
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: make test ARGS="-m 'not browser and not other_browsers'"

  windows:
    runs-on: windows-2025
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install, as the Makefile does elsewhere
        run: |
          python -m pip install --quiet "pip>=25.1"
          python -m pip install --quiet --group test --group cross --editable ".[png,pdf,cluster]"
      - name: Build fillit.exe, which the tests compare with
        run: |
          read -ra flags <csrc/flags.txt
          python -m ziglang cc --target=x86_64-windows-gnu -s "${flags[@]}" csrc/{fillit,pack}/*.c -o fillit.exe
      # In one process, since pytest's workers would not inherit -X utf8, which is for the tests'
      # own files. PYTHONUTF8 would reach the commands under test too, and hide their faults.
      - run: python -X utf8 -m pytest -m "not browser and not other_browsers" --ignore tests/test_imports.py
