name: Proofs

on:
  pull_request:
    paths:
      - "checker/**"
      - "cmake/**"
      - "kernel/**"
      - "model/**"
      - "proofs/**"
      - "reference/**"
      - CMakeLists.txt
      - assay.toml
      - dev
      - .github/workflows/proofs.yml
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  prove:
    name: ${{ matrix.recipe }}
    strategy:
      fail-fast: false
      matrix:
        recipe: >-
          ${{ fromJSON(github.event_name == 'pull_request' && '["verify"]'
          || '["verify", "verify-full", "verify-complete", "verify-mutants", "verify-targets", "test-cross", "fuzz-command"]') }}
    timeout-minutes: ${{ github.event_name == 'pull_request' && 20 || 45 }}
    runs-on: ubuntu-latest
    container: debian:12
    env:
      RECIPE: ${{ matrix.recipe }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/cache@v4
        with:
          path: ~/.cache/assay
          key: assay-${{ matrix.recipe }}-${{ github.run_id }}
          restore-keys: assay-${{ matrix.recipe }}-
      - run: ./dev "$RECIPE"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: ${{ matrix.recipe }}
          path: build/reports
