# For .github/workflows/. It takes the list from cloth/jobs.toml, with outputs in cloth/out, and the
# package that scripts/package built from tools/.
name: Cloth
on: [push, pull_request]

jobs:
  bake:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      - run: apt-get update && apt-get install -y git git-lfs zstd
      - uses: actions/checkout@v4
        with:
          lfs: true
      - run: apt-get install -y ./tools/clothbake_*.deb
      - uses: actions/cache@v4
        with:
          path: |
            cloth/.clothbake
            cloth/out
          key: cloth-${{ matrix.shard }}-${{ github.sha }}
          restore-keys: cloth-${{ matrix.shard }}-
      - run: >-
          clothbake batch cloth/jobs.toml --shard ${{ matrix.shard }}/3
          --report 'cloth/out/report-{shard}.json' --summary cloth/out/summary.md
      - if: always()
        run: cat cloth/out/summary.md >> "$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: cloth-${{ matrix.shard }}
          path: cloth/out
