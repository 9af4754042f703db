# For a tag such as v0.2.0: builds the three desktops and the web app, drafts a release, and publishes the web app.
# This has never been run.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  web:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: cargo install wasm-bindgen-cli --version "$(cargo pkgid wasm-bindgen | sed 's/.*@//')"
      - run: res/web/build
      - uses: actions/upload-artifact@v4
        with:
          name: web-player
          path: target/web-player
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/web-app

  desktop:
    needs: web
    strategy:
      matrix:
        include:
          - { system: linux, runner: ubuntu-22.04, program: shadow-dimension }
          - { system: windows, runner: windows-latest, program: shadow-dimension.exe }
          - { system: macos, runner: macos-latest, program: shadow-dimension }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - if: matrix.system == 'linux'
        run: sudo apt-get update && sudo apt-get install -y libudev-dev
      - run: rustup update stable
      - run: cargo build --locked --release --features gamepad
      # With the web player beside it, the program can export pages.
      - uses: actions/download-artifact@v4
        with:
          name: web-player
          path: shadow-dimension/web-player
      - run: |
          cp target/release/${{ matrix.program }} README.md shadow-dimension
          tar -czf shadow-dimension-${{ matrix.system }}.tar.gz shadow-dimension
      - uses: actions/upload-artifact@v4
        with:
          name: desktop-${{ matrix.system }}
          path: shadow-dimension-${{ matrix.system }}.tar.gz

  release:
    needs: desktop
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: desktop-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" ./*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}

  pages:
    needs: web
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/deploy-pages@v4
