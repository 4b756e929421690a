# A tag such as v0.1.0 makes a release. Started by hand, it builds the same files and publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  site:
    runs-on: ubuntu-24.04
    # Debian, since Ubuntu has Chromium only as a snap.
    container: rust:1.95-trixie
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - name: The tag is the version, and the changelog has its heading
        if: github.ref_type == 'tag'
        run: |
          test "v$(cargo pkgid lifescope | sed 's/.*[#@]//')" = "$GITHUB_REF_NAME"
          grep -Fx "## ${GITHUB_REF_NAME#v}" CHANGELOG.md
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: Swatinem/rust-cache@v2
        with:
          shared-key: site
          cache-directories: ~/.cache/lifescope
          save-if: false
      - run: .ci/release-site
      - run: packaging/site
      - uses: actions/upload-artifact@v4
        with:
          name: downloads-site
          path: downloads
      - uses: actions/upload-artifact@v4
        with:
          name: viewer
          path: crates/python/lifescope/viewer.js

  program:
    needs: site
    strategy:
      fail-fast: false
      matrix:
        include:
          # An older Debian, so that the files run on an older glibc.
          - { system: linux, os: ubuntu-24.04, container: "rust:1.95-bookworm" }
          - { system: macos, os: macos-latest, wheel: --target universal2-apple-darwin }
          - { system: windows, os: windows-latest }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --no-self-update && rustup override set 1.95
      - if: matrix.system == 'linux'
        run: .ci/packages python3-venv
      - uses: Swatinem/rust-cache@v2
        with:
          shared-key: ${{ matrix.system }}
          save-if: false
      - uses: actions/download-artifact@v4
        with:
          name: viewer
          path: crates/python/lifescope
      - run: packaging/${{ matrix.system }}
      - run: packaging/wheel ${{ matrix.wheel }}
      - run: packaging/check
      - uses: actions/upload-artifact@v4
        with:
          name: downloads-${{ matrix.system }}
          path: downloads

  publish:
    if: github.ref_type == 'tag'
    needs: [site, program]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: downloads-*
          merge-multiple: true
          path: downloads
      - run: packaging/checksums
      - run: gh release create "$GITHUB_REF_NAME" downloads/* --verify-tag --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
