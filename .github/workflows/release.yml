# For a tag such as v2.0.0, builds and tests the wheels and the source distribution, and attaches
# them to the tag's release. It publishes to no index. Run by hand on a branch, it only builds.
name: Release

on:
  workflow_dispatch:
  push:
    tags: ["v[0-9]*", "[0-9]*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  sdist:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install --quiet build
      - run: python -m build --sdist
      - name: The tag names this version
        if: github.ref_type == 'tag'
        run: |
          if [ ! -e "dist/fillit_puzzles-${GITHUB_REF_NAME#v}.tar.gz" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but puzzles/_version.py gives $(ls dist)"
            exit 1
          fi
      - name: Install it and run it
        run: |
          python -m pip install --quiet dist/*.tar.gz
          puzzles fillit check tests/corrects/valid_19 tests/corrects/valid_19.out
          puzzles laser solve expert-01
      - uses: actions/upload-artifact@v6
        with:
          name: sdist
          path: dist/*.tar.gz
          if-no-files-found: error

  wheels:
    needs: sdist
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install --quiet "cibuildwheel~=4.4"
      - run: python -m cibuildwheel --output-dir dist # Its settings and tests are in pyproject.toml.
      - uses: actions/upload-artifact@v6
        with:
          name: wheels-${{ matrix.os }}
          path: dist/*.whl
          if-no-files-found: error

  attach:
    if: github.ref_type == 'tag'
    needs: [sdist, wheels]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write # To make the release and add files to it.
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: Attach the files, to a new release if the tag has none
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          if gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1; then
            gh release upload "$GITHUB_REF_NAME" dist/* --clobber
          else
            gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes "CHANGELOG.md lists the changes."
          fi
