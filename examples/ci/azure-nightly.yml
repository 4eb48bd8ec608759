# Searches a runtime for new defects every night, on four machines, and runs the suite on the newest
# published builds.
# It needs the same files in your repository as azure-pipelines.yml.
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
      - template: azure-install.yml
      - bash: eng/build-runtime.sh runtime
      - bash: >-
          dotnet epconform explore --target dotnet:runtime --known-failures known-failures.yaml
          --seed "$BUILD_BUILDID$SYSTEM_JOBPOSITIONINPHASE" --seconds 3000 --out findings
      - publish: findings
        artifact: findings-$(System.JobPositionInPhase)-$(System.JobAttempt)
        condition: failed()

  # The gate should name whole versions. A line means its newest build, so a new patch shows up here.
  - job: newest
    steps:
      - template: azure-install.yml
      - bash: dotnet epconform run --target dotnet@10 --target dotnet@11
