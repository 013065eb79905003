name: Tools
description: Keeps the tools that make installs from one run to the next, and picks the browser for the tests.

runs:
  using: composite
  steps:
    - uses: actions/cache@v6
      with:
        path: ~/.cache/kubewake
        key: tools-${{ runner.os }}-${{ github.workflow }}-${{ hashFiles('scripts/setup', 'Cargo.lock') }}
    # Ubuntu denies Chromium the user namespaces that its sandbox needs, and makes an exception for Chrome.
    - shell: bash
      run: echo "KUBEWAKE_CHROMIUM=$(command -v google-chrome)" >> "$GITHUB_ENV"
