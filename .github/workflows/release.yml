name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/tools
      - run: make test
      - name: Name the single file by its version
        run: |
          version=${GITHUB_REF_NAME#v}
          if ! grep -qF "content=\"kubewake $version\"" dist/index.html; then
            echo "The tag $GITHUB_REF_NAME is not the version in Cargo.toml." >&2
            exit 1
          fi
          mkdir target/assets
          cp dist/index.html "target/assets/kubewake-$version.html"
          cp scripts/kubewake-capture.sh target/assets
      - uses: actions/upload-artifact@v7
        with:
          name: page
          path: target/assets

  command:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: target/${{ matrix.target }}/release/kubewake${{ contains(matrix.target, 'windows') && '.exe' || '' }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup update --no-self-update stable
      - name: Link the C runtime in, so that the command runs on older systems too
        if: runner.os != 'macOS'
        run: echo "RUSTFLAGS=-C target-feature=+crt-static" >> "$GITHUB_ENV"
      - run: cargo +stable build --release --locked --target "$TARGET"
      - name: Try it on a recorded incident
        run: |
          "$PROGRAM" --json tests/cases/recorded/shop-describe/input > target/report.json
          grep -q oom-killed target/report.json
      - run: scripts/package "$PROGRAM" "$TARGET" target/assets
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: target/assets

  publish:
    needs: [page, command]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Attach each file and its checksum
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
        run: |
          for file in *; do sha256sum "$file" > "$file.sha256"; done
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*
