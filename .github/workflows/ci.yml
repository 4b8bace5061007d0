# Tests on Linux, Windows and macOS, and for a tag builds the three packages.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: .ci/run

  # The other system tests need Xvfb or Golly.
  others:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo clippy --locked --all-targets -- -D warnings
      - run: cargo test --locked --no-fail-fast --lib
      - run: >-
          cargo test --locked --no-fail-fast --test system --
          auto:: cpu_engine:: gpu_engine:: hashlife:: session:: editing:: history::
      - run: cargo run --locked -- doctor

  package:
    if: github.ref_type == 'tag'
    needs: [linux, others]
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, script: package }
          - { os: windows-latest, script: package-windows }
          - { os: macos-latest, script: package-macos }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - if: runner.os == 'macOS'
        run: brew install librsvg
      - if: runner.os == 'Windows'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release download v1.8.2502 --repo microsoft/DirectXShaderCompiler --pattern 'dxc_*.zip' --output dxc.zip
          7z x -odxc dxc.zip
          echo DXC_FOLDER=dxc >>"$GITHUB_ENV"
      - run: scripts/${{ matrix.script }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.script }}
          path: |
            target/zivot_*.deb
            target/zivot-*.zip
          if-no-files-found: error
