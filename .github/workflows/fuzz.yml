# Fuzzes from the corpus each night, keeps what it finds, and runs every test under sanitizers.
# See docs/internals/fuzzing.md.
name: Fuzz
on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:
permissions:
  contents: read
concurrency: fuzz

jobs:
  fuzz:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        engine: [libfuzzer, afl]
    env:
      ENGINE: ${{ matrix.engine }}
      SECONDS_EACH: 300
    steps:
      - run: apt-get update -qq && apt-get install -qq -y ca-certificates git zstd
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/cache/restore@v5
        with:
          path: build-runs/*/corpus
          key: fuzz-${{ matrix.engine }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: fuzz-${{ matrix.engine }}-
      - name: Fuzz
        run: fuzz/run --engine "$ENGINE" --seconds "$SECONDS_EACH" --jobs "$(nproc)" --output build-runs --merge
      - name: Make a patch of the inputs that reach new code
        run: |
          git -c safe.directory="$PWD" add --intent-to-add corpus
          git -c safe.directory="$PWD" diff --binary corpus >build-runs/corpus.patch
      - uses: actions/cache/save@v5
        if: ${{ !cancelled() }}
        with:
          path: build-runs/*/corpus
          key: fuzz-${{ matrix.engine }}-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: fuzz-${{ matrix.engine }}
          retention-days: 90
          path: |
            build-runs/corpus.patch
            build-runs/*/findings
            build-runs/**/*.log

  sanitizers:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update -qq && apt-get install -qq -y ca-certificates git
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: ci/test asan --label-regex slow
      - run: ci/test asan
      - run: ci/test && ci/check/fuzz build-dev afl
