name: CI
on: [push, pull_request]

jobs:
  linux:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95
      - run: .ci/run

  # These machines have no OpenGL 3.3 driver to count on, so they only build.
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95
      - run: cargo build --locked --workspace --all-targets
      - run: cargo run --locked -- info assets/models/filbert.obj
