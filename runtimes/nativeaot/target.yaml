format: 1
family: nativeaot
command: ["${bin}/../lib/epconform/agent-aot/epconform-agent"]
needs:
  - file: ${bin}/../lib/epconform/agent-aot/epconform-agent
    hint: Build it with 'ninja agent-aot', which needs the .NET SDK.

build:
  list:
    - dotnet
    - msbuild
    - &project ${here}/../dotnet/packs/packs.proj
    - -p:Package=Microsoft.DotNet.ILCompiler
    - -t:List
  fetch: [dotnet, msbuild, *project, -t:Native]
  inputs: [../dotnet/packs, ../dotnet/agent.csproj, ../dotnet/*.cs, ../dotnet/*/*.cs]
  fetch-hint: Builds come from your NuGet feeds, through the .NET SDK, and need a C compiler and zlib's headers to link.
  command: ["${build}/epconform-agent"]
  platforms: ../platforms.yaml

known-failures: known-failures.yaml
capabilities:
  # These follow from the settings, however they were given.
  - {name: gc.server, hello: {gc: server}}
  - {name: gc.no-background, hello: {background: false}}

  - {name: rundown, versions: ">=10"}
  - {name: rundown.image, versions: ">=10"}
  - knobs.hex
  - knobs.strict
  - {name: knobs.sampling-rate, versions: ">=10.0.12"}
  - {name: knobs.stackwalk, versions: ">=9"}

  - {name: sampler, versions: ">=10"}
  - events.gc
  - {name: events.allocation-sampling, versions: ">=10"}
  - events.suspension

  - ipc.default-socket
  - {name: ipc.collect-tracing-3, versions: ">=9"}
  - {name: ipc.collect-tracing-4, versions: ">=9"}
  - {name: ipc.collect-tracing-5, versions: ">=10"}
