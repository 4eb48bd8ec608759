# Gates a runtime build on epconform, in four shards. Save it in .github/workflows/.
# Adapt the build job: it must leave a .NET root in runtime/ and epconform's tarball beside it.
# docs/ci-gating.md says how to make known-failures.yaml.
name: EventPipe conformance
on: [push, pull_request]
permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: ./eng/build-runtime-and-fetch-epconform.sh
      # An artifact loses its files' modes, so it is one archive.
      - run: |
          mkdir epconform
          tar -xzf epconform-*.tar.gz -C epconform --strip-components=1
          tar -cf kit.tar epconform runtime known-failures.yaml
      - uses: actions/upload-artifact@v4
        with: {name: kit, path: kit.tar}

  shard:
    needs: build
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
      SHARDS: ${{ strategy.job-total }}
    steps:
      - uses: actions/download-artifact@v4
        with: {name: kit}
      - run: tar -xf kit.tar
      - run: >-
          epconform/bin/epconform run --target dotnet:runtime --known-failures known-failures.yaml
          --fail-if-all-unsupported --shard "$SHARD/$SHARDS" --json "shard-$SHARD.json" --out epconform-out
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: |
            shard-*.json
            epconform-out

  # Adapt its script too: it must leave a .NET root in runtime/ and epconform's zip beside it.
  windows:
    runs-on: windows-2022
    steps:
      - uses: actions/checkout@v4
      - run: ./eng/build-runtime-and-fetch-epconform.ps1
      - run: |
          Expand-Archive epconform-*-win-x64.zip -DestinationPath unpacked
          Move-Item unpacked/epconform-* epconform
      - run: >-
          epconform/bin/epconform.exe run --target dotnet:runtime --known-failures known-failures.yaml
          --fail-if-all-unsupported --json epconform-out/results.json --out epconform-out
          --markdown $env:GITHUB_STEP_SUMMARY
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with: {name: windows, path: epconform-out}

  # Require this job and `windows`. It also fails if a shard never reported.
  verdict:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v4
        with: {merge-multiple: true, pattern: "{kit,shard-*}"}
      - run: tar -xf kit.tar
      - run: >-
          epconform/bin/epconform merge shard-*.json --json report/results.json
          --junit report/junit.xml --html report/index.html --markdown "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with: {name: report, path: report}
