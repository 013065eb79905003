name: Tools
description: Keeps the tools that make installs from one run to the next.

runs:
  using: composite
  steps:
    - uses: actions/cache@v4
      with:
        path: ~/.cache/kubewake
        key: tools-${{ runner.os }}-${{ github.workflow }}-${{ hashFiles('scripts/setup', 'Cargo.lock') }}
