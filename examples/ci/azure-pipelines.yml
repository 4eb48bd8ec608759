# Gates a runtime build on epconform, in four shards.
# Adapt the build job: it must leave a .NET root in runtime/ and epconform's tarball beside it.
# docs/ci-gating.md says how to make known-failures.yaml.
pool:
  vmImage: ubuntu-24.04

jobs:
  - job: build
    steps:
      - bash: ./eng/build-runtime-and-fetch-epconform.sh
      # An artifact loses its files' modes, so it is one archive.
      - bash: |
          set -e
          mkdir epconform
          tar -xzf epconform-*.tar.gz -C epconform --strip-components=1
          tar -cf kit.tar epconform runtime known-failures.yaml
      - publish: kit.tar
        artifact: kit

  - job: shard
    dependsOn: build
    strategy:
      matrix:
        one: {SHARD: 1}
        two: {SHARD: 2}
        three: {SHARD: 3}
        four: {SHARD: 4}
    steps:
      - checkout: none
      - download: current
        artifact: kit
      - bash: tar -xf "$PIPELINE_WORKSPACE/kit/kit.tar"
      - bash: >-
          epconform/bin/epconform run --target dotnet:runtime --known-failures known-failures.yaml
          --fail-if-all-unsupported --shard "$SHARD/4" --json epconform-out/shard.json --out epconform-out
      - publish: epconform-out
        artifact: shard-$(SHARD)
        condition: succeededOrFailed()

  # Adapt its script too: it must leave a .NET root in runtime/ and epconform's zip beside it.
  - job: windows
    pool:
      vmImage: windows-2022
    steps:
      - pwsh: ./eng/build-runtime-and-fetch-epconform.ps1
      - pwsh: |
          Expand-Archive epconform-*-win-x64.zip -DestinationPath unpacked
          Move-Item unpacked/epconform-* epconform
      - pwsh: >-
          epconform/bin/epconform.exe run --target dotnet:runtime --known-failures known-failures.yaml
          --fail-if-all-unsupported --junit epconform-out/junit.xml --out epconform-out
      - task: PublishTestResults@2
        condition: succeededOrFailed()
        inputs:
          testResultsFormat: JUnit
          testResultsFiles: epconform-out/junit.xml
      - publish: epconform-out
        artifact: windows
        condition: succeededOrFailed()

  # It also fails if a shard never reported.
  - job: verdict
    dependsOn: shard
    condition: succeededOrFailed()
    steps:
      - checkout: none
      - download: current
      - bash: tar -xf "$PIPELINE_WORKSPACE/kit/kit.tar"
      - bash: >-
          epconform/bin/epconform merge "$PIPELINE_WORKSPACE"/shard-*/shard.json
          --json report/results.json --junit report/junit.xml --html report/index.html
      - task: PublishTestResults@2
        condition: succeededOrFailed()
        inputs:
          testResultsFormat: JUnit
          testResultsFiles: report/junit.xml
      - publish: report
        artifact: report
        condition: succeededOrFailed()
