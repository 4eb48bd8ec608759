# Searches a runtime for new defects every night, on four machines, and runs the suite on the newest
# published builds. Save it in .github/workflows/.
# Adapt the first step: it must leave a .NET root in runtime/ and epconform unpacked in epconform/.
name: EventPipe exploration
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
permissions:
  contents: read

jobs:
  explore:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        machine: [1, 2, 3, 4]
    env:
      SEED: ${{ github.run_number }}${{ matrix.machine }}
    steps:
      - uses: actions/checkout@v4
      - run: ./eng/build-runtime-and-fetch-epconform.sh
      - run: >-
          epconform/bin/epconform explore --target dotnet:runtime --known-failures known-failures.yaml
          --seed "$SEED" --seconds 3600 --out findings
      - uses: actions/upload-artifact@v4
        if: ${{ failure() }}
        with:
          name: findings-${{ matrix.machine }}
          path: findings

  # The gate should name whole versions. A line means its newest build, so a new patch shows up here.
  newest:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-dotnet@v4
        with: {dotnet-version: 10.0.x}
      - run: ./eng/build-runtime-and-fetch-epconform.sh
      - run: >-
          epconform/bin/epconform run --target dotnet@10 --target dotnet@11 --markdown "$GITHUB_STEP_SUMMARY"
