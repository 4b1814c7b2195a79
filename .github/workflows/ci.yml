name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  TURBO_TELEMETRY_DISABLED: 1

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: sudo apt-get update -q && sudo apt-get install -y -q fish tmux zsh
      - run: npm run verify
      - run: npm run test:slow
      - run: npm run lint && npm run typecheck && npm run check:unused && npm run check:packages

  macos:
    runs-on: macos-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        # Node 20 has libsql for its SQLite, and later ones their own.
        node: [20, 22]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - run: brew install fish tmux
      - run: npm run setup
      - run: node .ci/smoke.mjs
      - run: npm test
      - run: npm run test:slow

  windows:
    runs-on: windows-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - run: npm run setup
      - run: npx -y pnpm@10.34.10 pack --out "$RUNNER_TEMP/confer.tgz"
        working-directory: apps/cli
      - run: node .ci/windows/smoke.mjs "$RUNNER_TEMP/smoke" "$RUNNER_TEMP/confer.tgz"
      # The other tests start stand-in agents through a POSIX shell.
      - run: npm test -- packages/{resolver,masking,flow,sqlite,store,adapter-kit,adapters}/
