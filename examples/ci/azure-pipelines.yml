# Gates a runtime build on epconform. Your repository holds:
#   .config/dotnet-tools.json  epconform's version: dotnet tool install epconform --version 0.2.0
#   nuget.config               the feed that has the package; docs/install.md says how to make one
#   eng/build-runtime.sh       builds the checkout, and leaves a .NET root in the folder that it is given
#   known-failures.yaml, baseline.json and accepted.yaml, which docs/ci-gating.md says how to make
#
# An artifact can be published only once, so each name ends with the job's attempt. A job passes the
# name on in an output variable, which always comes from its latest attempt.
pool:
  vmImage: ubuntu-24.04

jobs:
  - job: build
    steps:
      - bash: eng/build-runtime.sh runtime
      # An artifact loses its files' modes, so it is one archive.
      - bash: |
          set -e
          tar -cf runtime.tar runtime
          echo "##vso[task.setvariable variable=artifact;isOutput=true]runtime-$SYSTEM_JOBATTEMPT"
        name: pack
      - publish: runtime.tar
        artifact: runtime-$(System.JobAttempt)

  # Checks the rules, and compares what the runtime does with the stored baseline.
  - job: shard
    dependsOn: build
    strategy:
      parallel: 4
    variables:
      RUNTIME: $[ dependencies.build.outputs['pack.artifact'] ]
    steps:
      - template: azure-install.yml
      - download: current
        artifact: $(RUNTIME)
      - bash: tar -xf "$PIPELINE_WORKSPACE/$RUNTIME/runtime.tar"
      - bash: >-
          dotnet epconform run --target dotnet:runtime --known-failures known-failures.yaml
          --baseline baseline.json --accept accepted.yaml
          --shard "$SYSTEM_JOBPOSITIONINPHASE/$SYSTEM_TOTALJOBSINPHASE" --json epconform-out/shard.json --out epconform-out
      - publish: epconform-out
        artifact: shard-$(System.JobPositionInPhase)-$(System.JobAttempt)
        condition: succeededOrFailed()

  # It also fails if a shard never reported.
  - job: verdict
    dependsOn: shard
    condition: succeededOrFailed()
    steps:
      - template: azure-install.yml
      - download: current
        patterns: "**/shard.json"
      # Each shard's latest attempt replaces its earlier ones.
      - bash: |
          set -e
          for folder in $(cd "$PIPELINE_WORKSPACE" && printf '%s\n' shard-* | sort -V); do
            cp "$PIPELINE_WORKSPACE/$folder/shard.json" "${folder%-*}.json"
          done
          dotnet epconform merge shard-*.json --json report/results.json --junit report/junit.xml --html report/index.html
      - task: PublishTestResults@2
        condition: succeededOrFailed()
        inputs:
          testResultsFormat: JUnit
          testResultsFiles: report/junit.xml
      - publish: report
        artifact: report-$(System.JobAttempt)
        condition: succeededOrFailed()

  # Shows all that a pull request changes, against a build of the branch that it targets.
  - job: backport
    dependsOn: build
    condition: and(succeeded(), eq(variables['Build.Reason'], 'PullRequest'))
    variables:
      RUNTIME: $[ dependencies.build.outputs['pack.artifact'] ]
    steps:
      # The checkout is a merge, whose first parent is that branch.
      - checkout: self
        fetchDepth: 2
      - template: azure-install.yml
      - download: current
        artifact: $(RUNTIME)
      - bash: |
          set -e
          tar -xf "$PIPELINE_WORKSPACE/$RUNTIME/runtime.tar"
          git worktree add ../target HEAD^1
          (cd ../target && eng/build-runtime.sh "$BUILD_SOURCESDIRECTORY/before")
      - bash: dotnet epconform backport dotnet:before dotnet:runtime --accept accepted.yaml --html changes/index.html
      - publish: changes
        artifact: changes-$(System.JobAttempt)
        condition: succeededOrFailed()

  - job: windows
    pool:
      vmImage: windows-2022
    steps:
      - template: azure-install.yml
      - pwsh: eng/build-runtime.ps1 runtime
      - pwsh: >-
          dotnet epconform run --target dotnet:runtime --known-failures known-failures.yaml
          --junit epconform-out/junit.xml --out epconform-out
      - task: PublishTestResults@2
        condition: succeededOrFailed()
        inputs:
          testResultsFormat: JUnit
          testResultsFiles: epconform-out/junit.xml
      - publish: epconform-out
        artifact: windows-$(System.JobAttempt)
        condition: succeededOrFailed()
