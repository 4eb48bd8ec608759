# Searches a runtime for new defects every night, on four machines, and runs the suite on the newest
# published builds. Save it in .github/workflows/.
# It needs the same files in your repository as github-actions.yml.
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
      - uses: actions/setup-dotnet@v4
        with: {dotnet-version: 10.0.x}
      - run: dotnet tool restore && eng/build-runtime.sh runtime
      - run: >-
          dotnet epconform explore --target dotnet:runtime --known-failures known-failures.yaml
          --seed "$SEED" --seconds 3600 --out findings
      - uses: actions/upload-artifact@v4
        if: ${{ failure() }}
        with:
          name: findings-${{ matrix.machine }}
          path: findings
          overwrite: true

  # The gate should name whole versions. A line means its newest build, so a new patch shows up here.
  newest:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-dotnet@v4
        with: {dotnet-version: 10.0.x}
      - run: dotnet tool restore
      - run: >-
          dotnet epconform run --target dotnet@10 --target dotnet@11 --markdown "$GITHUB_STEP_SUMMARY"
