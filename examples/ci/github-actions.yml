# Gates a runtime build on epconform. Save it in .github/workflows/.
# Your repository holds:
#   .config/dotnet-tools.json  epconform's version: dotnet tool install epconform --version 0.2.0
#   nuget.config               the feed that has the package; docs/install.md says how to make one
#   eng/build-runtime.sh       builds the checkout, and leaves a .NET root in the folder that it is given
#   known-failures.yaml, baseline.json and accepted.yaml, which docs/ci-gating.md says how to make
name: EventPipe conformance
on: [push, pull_request]
permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: eng/build-runtime.sh runtime
      # An artifact loses its files' modes, so it is one archive.
      - run: tar -cf kit.tar runtime .config nuget.config known-failures.yaml baseline.json accepted.yaml
      - uses: actions/upload-artifact@v4
        with: {name: kit, path: kit.tar, overwrite: true}

  # Checks the rules, and compares what the runtime does with the stored baseline.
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
      - uses: actions/setup-dotnet@v4
        with: {dotnet-version: 10.0.x}
      - uses: actions/download-artifact@v4
        with: {name: kit}
      - run: tar -xf kit.tar && dotnet tool restore
      - run: >-
          dotnet epconform run --target dotnet:runtime --known-failures known-failures.yaml
          --baseline baseline.json --accept accepted.yaml
          --shard "$SHARD/$SHARDS" --json "shard-$SHARD.json" --out epconform-out
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          overwrite: true
          path: |
            shard-*.json
            epconform-out

  # It also fails if a shard never reported.
  verdict:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/setup-dotnet@v4
        with: {dotnet-version: 10.0.x}
      - uses: actions/download-artifact@v4
        with: {merge-multiple: true, pattern: "{kit,shard-*}"}
      - run: tar -xf kit.tar && dotnet tool restore
      - run: >-
          dotnet epconform merge shard-*.json --json report/results.json
          --junit report/junit.xml --html report/index.html --markdown "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with: {name: report, path: report, overwrite: true}

  # Shows all that a pull request changes, against a build of the branch that it targets.
  backport:
    needs: build
    if: ${{ github.event_name == 'pull_request' }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/setup-dotnet@v4
        with: {dotnet-version: 10.0.x}
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
      - run: eng/build-runtime.sh before
      - uses: actions/download-artifact@v4
        with: {name: kit}
      - run: tar -xf kit.tar && dotnet tool restore
      - run: >-
          dotnet epconform backport dotnet:before dotnet:runtime --accept accepted.yaml
          --markdown "$GITHUB_STEP_SUMMARY"

  windows:
    runs-on: windows-2022
    steps:
      - uses: actions/setup-dotnet@v4
        with: {dotnet-version: 10.0.x}
      - uses: actions/checkout@v4
      - run: eng/build-runtime.ps1 runtime
      - run: dotnet tool restore
      - run: >-
          dotnet epconform run --target dotnet:runtime --known-failures known-failures.yaml
          --json epconform-out/results.json --out epconform-out --markdown $env:GITHUB_STEP_SUMMARY
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with: {name: windows, path: epconform-out, overwrite: true}
