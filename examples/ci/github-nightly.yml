# Searches a runtime for new defects every night, on four machines. Save it in .github/workflows/.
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
