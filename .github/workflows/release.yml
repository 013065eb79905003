name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/tools
      - run: make test
      - name: Attach the single file and its checksum
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          version=${GITHUB_REF_NAME#v}
          if ! grep -qF "content=\"kubewake $version\"" dist/index.html; then
            echo "The tag $GITHUB_REF_NAME is not the version in Cargo.toml." >&2
            exit 1
          fi
          file=kubewake-$version.html
          cp dist/index.html "$file"
          sha256sum "$file" > "$file.sha256"
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes "$file" "$file.sha256"
