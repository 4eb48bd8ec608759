# Searches a runtime for new defects every night, on four machines.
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
