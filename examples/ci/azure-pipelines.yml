# Gates a runtime build on epconform, in four shards.
# Adapt the build job: it must leave a .NET root in runtime/ and epconform's tarball beside it.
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
