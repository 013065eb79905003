# Every target installs the tools that it lacks. Those from conda and cargo go into this folder: see scripts/setup.
export KUBEWAKE_TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/kubewake
export PATH := $(KUBEWAKE_TOOLS)/rust/bin:$(KUBEWAKE_TOOLS)/bin:$(CURDIR)/node_modules/.bin:$(PATH):$(KUBEWAKE_TOOLS)/packers/bin:$(KUBEWAKE_TOOLS)/checks/bin:$(KUBEWAKE_TOOLS)/peers/bin:/usr/sbin
# Older versions of make look a plain command up in the PATH that they started with, unless a shell is named.
SHELL := /usr/bin/env bash

BROWSER_TESTS ?= tests/browser/*.test.js

.PHONY: serve build page dev test lint test-rust test-browser format bench fuzz build-tools test-tools
.NOTPARALLEL:

## Builds the page and serves it on loopback. PORT picks the port.
serve: page
	@node scripts/serve.js

## Gives dist/ and target/release/kubewake.
build: page
	cargo build --release --locked

page: build-tools
	trunk build --release --skip-version-check

## Gives a larger and slower dist/, but in seconds.
dev: build-tools
	trunk build --cargo-profile quick --skip-version-check

## Runs every check. The page takes minutes to link on one core, so the other checks run beside it.
test: test-tools
	$(MAKE) page & $(MAKE) lint test-rust; status=$$?; wait $$! && exit $$status
	$(MAKE) test-browser

lint: test-tools
	cargo fmt --check
	cargo clippy --locked --all-features --all-targets -- -D warnings
	cargo clippy --locked --no-default-features --features web --target wasm32-unknown-unknown -- -D warnings
	prettier --log-level warn --check .
	eslint --max-warnings 0
	tsc
	shellcheck scripts/setup scripts/fuzz scripts/package scripts/*.sh tests/capture/kubectl .ci/run
	if command -v actionlint >/dev/null; then actionlint .github/workflows/*.yml; fi

test-rust: build-tools
	cargo test --locked --all-features
	node scripts/test-simd.js

## Tests the dist/ that is there against the command that test-rust built.
test-browser: test-tools
	node --test --test-concurrency=2 --test-reporter=spec $(BROWSER_TESTS)

format: test-tools
	cargo fmt
	prettier --log-level warn --write .

## Measures the release build beside its peers. ROWS picks some of benches/rows/, as in ROWS="cli logs", and
## ROWS=-huge leaves out the 5 GB inputs. FOLDER adds a bundle of your own.
bench: build test-tools
	@scripts/setup bench
	node benches/run.js $(ROWS)

## Fuzzes each target for DURATION seconds. TARGETS picks some of fuzz/targets/, as in TARGETS="link query".
fuzz: build-tools
	@scripts/setup fuzz
	scripts/fuzz $(or $(DURATION),600) $(TARGETS)

build-tools:
	@scripts/setup build

test-tools: build-tools
	@scripts/setup test
