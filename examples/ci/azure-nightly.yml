# Searches a runtime for new defects every night, on four machines, and runs the suite on the newest
# published builds.
# Adapt the first step: it must leave a .NET root in runtime/ and epconform unpacked in epconform/.
trigger: none
pr: none
schedules:
  - cron: "17 2 * * *"
    branches: {include: [main]}
    always: true
pool:
  vmImage: ubuntu-24.04

jobs:
  - job: explore
    timeoutInMinutes: 0
    strategy:
      parallel: 4
    steps:
      - bash: ./eng/build-runtime-and-fetch-epconform.sh
      - bash: >-
          epconform/bin/epconform explore --target dotnet:runtime --known-failures known-failures.yaml
          --seed "$BUILD_BUILDID$SYSTEM_JOBPOSITIONINPHASE" --seconds 3000 --out findings
      - publish: findings
        artifact: findings-$(System.JobPositionInPhase)
        condition: failed()

  # The gate should name whole versions. A line means its newest build, so a new patch shows up here.
  - job: newest
    steps:
      - task: UseDotNet@2
        inputs: {version: 10.0.x}
      - bash: ./eng/build-runtime-and-fetch-epconform.sh
      - bash: epconform/bin/epconform run --target dotnet@10 --target dotnet@11
