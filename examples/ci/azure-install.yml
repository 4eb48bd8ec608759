# Steps for the other two Azure pipelines: they install the version of epconform that
# .config/dotnet-tools.json pins, from the feed in nuget.config.
steps:
  - task: UseDotNet@2
    inputs: {version: 10.0.x}
  - task: NuGetAuthenticate@1
  - script: dotnet tool restore
