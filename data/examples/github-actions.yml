# For .github/workflows/. It takes the list from cloth/jobs.toml, with outputs in cloth/out, and the
# archive that scripts/package built from tools/.
name: Cloth
on: [push, pull_request]

jobs:
  bake:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
      - run: |
          tar -xf tools/clothbake-*-linux-x86_64.tar.xz -C "$RUNNER_TEMP" --strip-components 1
          echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
      - uses: actions/cache@v4
        with:
          path: |
            cloth/.clothbake
            cloth/out
          key: cloth-${{ matrix.shard }}-${{ github.sha }}
          restore-keys: cloth-${{ matrix.shard }}-
      # The cache may hold old bakes of jobs that now belong to another shard, so only what
      # --collect copies is uploaded.
      - run: >-
          clothbake batch cloth/jobs.toml --shard ${{ matrix.shard }}/3 --collect baked
          --report 'baked/report-{shard}.json' --summary cloth/summary.md
      - if: always()
        run: cat cloth/summary.md >> "$GITHUB_STEP_SUMMARY" && cp cloth/summary* baked
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: cloth-${{ matrix.shard }}
          path: baked
