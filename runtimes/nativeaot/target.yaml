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
  fetch: [dotnet, msbuild, *project, -p:LinkArgument=, &code '-p:CodeFolder="${bin}/../lib/epconform/agent/code"', -t:Native]
  inputs: &inputs
    - ../dotnet/packs
    - ../dotnet/agent.csproj
    - ../dotnet/code.targets
    - ../dotnet/*.cs
    - ${bin}/../lib/epconform/agent/code/index.txt
  config-files: [nuget.config, NuGet.config, NuGet.Config]
  install-hint: &link-hint Builds come from your NuGet feeds, through the .NET SDK, and need what 'ninja agent-code' builds, a C compiler and zlib's headers.
  command: ["${build}/epconform-agent"]
  platforms: ../platforms.yaml

code:
  compile:
    command: [dotnet, &compiler "${bin}/../lib/epconform/compiler/epconform-compile.dll"]
    inputs: *compiler
    hint: Compiling C# needs the .NET SDK, with dotnet on PATH, and what 'ninja agent' builds.
  link:
    command: [dotnet, msbuild, *project, *code, -p:LinkArgument=true, -t:Native]
    inputs: *inputs
    program: epconform-agent
    hint: *link-hint

known-failures: [known-failures.yaml, ../dotnet/known-library-failures.yaml, ../dotnet/known-condition-failures.yaml, ../dotnet/known-user-events-failures.yaml]
capabilities:
  # These turn checks off, so the runtime's word is not enough: a setting must explain it.
  - {name: gc.server, hello: {gc: server}, setting: {gcServer: "[1-9a-f]*"}}
  - {name: gc.server, hello: {gc: server, System.GC.Server: "true"}}
  - {name: gc.no-background, hello: {background: false}, setting: {gcConcurrent: 0}}
  - {name: gc.no-background, hello: {background: false, System.GC.Concurrent: "false"}}
  - {name: gc.no-background, hello: {background: false, arch: arm32}}

  - {name: eventpipe.net8, versions: "<9"}
  - {name: eventpipe.net9, versions: 9}
  - {name: eventpipe.net10, versions: 10}
  - {name: eventpipe.net11, versions: ">=11"}
  - {name: ipc.user-events, versions: ">=10", hello: {os: Linux}}
  - {name: host.seccomp, hello: {os: Linux, arch: [x64, arm64]}}
  - knobs.nativeaot
  # One change gave CoreCLR and NativeAOT this knob. 10.0.0 and 10.0.12 were run, and CoreCLR 10.0.11.
  - {name: knobs.sampling-rate, versions: ">=10.0.11"}
  - events.dotnet-gc
  - counters.runtime
  - ipc.default-socket
  - no.ipc.profilers
  - {name: [rundown, rundown.image, sampler, events.allocation-sampling], versions: ">=10"}
  # Earlier versions have some of these, and were not run.
  - name: [events.gc.detail, events.gc.dynamic, events.wait-handles, events.contention.locks, events.pool.detail,
           events.pool.limits, knobs.pool-timeout, libraries.net9]
    versions: ">=10"
