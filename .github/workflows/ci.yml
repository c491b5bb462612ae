name: CI
on: [push, pull_request]

jobs:
  linux:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # The API is compared with that of each release's commit.
      - run: rustup default 1.95
      - run: .ci/run

  # The runner has only OpenGL 1.1, so Mesa's WGL driver goes beside the programs.
  windows:
    runs-on: windows-latest
    defaults:
      run:
        shell: bash
    env:
      GALLIUM_DRIVER: llvmpipe
    steps:
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        id: msys2
        with:
          msystem: UCRT64
          install: mingw-w64-ucrt-x86_64-mesa
      - run: rustup default 1.95
      - run: cargo test --locked --no-run
      - name: Put Mesa where Windows looks first
        env:
          MSYS2: ${{ steps.msys2.outputs.msys2-location }}
        run: for folder in target/debug target/debug/deps; do cp "$MSYS2"/ucrt64/bin/*.dll $folder; done
      - run: cargo test --locked --tests
      - run: cargo run --locked -- --frames 3

  # The runner's OpenGL is Apple's software renderer, where it has one.
  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95
      - run: cargo test --locked --lib --bins
      - run: cargo run --locked -- info assets/models/filbert.obj
      - name: Run the tests that draw, if there is a driver
        run: |
          if cargo run --locked -- formats 2> formats.log; then
            cargo test --locked --tests
          else
            cat formats.log
            grep -q "driver was found" formats.log
          fi
