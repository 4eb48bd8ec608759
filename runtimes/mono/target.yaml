# The browser build of Mono, under Node.js. It has one thread and only the interpreter.
format: 1
family: mono
transport: tcp
build:
  default: 10
  platform: browser-wasm
  list:
    - dotnet
    - msbuild
    - ${here}/../dotnet/packs/packs.proj
    - -p:Package=Microsoft.NETCore.App.Runtime.Mono.browser-wasm
    - -t:List
  fetch: [bash, "${here}/fetch"]
  inputs: [fetch, glue.csproj, Glue.cs, link.js, ../dotnet/packs]
  config-files: [nuget.config, NuGet.config, NuGet.Config]
  install-hint: Mono comes from your NuGet feeds, and is linked with the .NET SDK and Emscripten.
  command: [node, "${here}/agent.mjs", "${build}", "${bin}/../lib/epconform/agent"]
  hint: Mono needs Node.js 18 or later, with node on PATH (https://nodejs.org).
  needs:
    - file: ${bin}/../lib/epconform/agent/epconform-agent.dll
      hint: Build it with 'ninja agent', which needs the .NET SDK.
code:
  compile:
    command: [dotnet, &compiler "${bin}/../lib/epconform/compiler/epconform-compile.dll"]
    inputs: *compiler
    hint: Compiling C# needs the .NET SDK, with dotnet on PATH, and what 'ninja agent' builds.
env:
  # The sampler sees only the methods that were instrumented for it.
  DOTNET_WasmPerformanceInstrumentation: eventpipe,callspec=N:EpConform.Agent

known-failures: [known-failures.yaml, ../dotnet/known-library-failures.yaml]
without: [threads, startup.pause, exit.signals, unloading]
capabilities:
  - eventpipe.net10
  - {name: eventpipe.net11, versions: ">=11"}
  - knobs.mono
  - knobs.sampling-rate
  - sampler.inline
  - events.managed-code
  - events.mono-profiler
  - events.mono-profiler.heap
  - rundown.checkpoints
  - libraries
  - no.ipc.profilers
