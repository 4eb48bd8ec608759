format: 1
family: coreclr
command: [dotnet, &agent "${bin}/../lib/epconform/agent/epconform-agent.dll"]
hint: Install a .NET runtime from 6 on (https://dot.net), or name a build, such as dotnet@10.
needs: &needs
  - file: *agent
    hint: Build it with 'ninja agent', which needs the .NET SDK.

argument:
  - versions-in: ${argument-path}/shared/Microsoft.NETCore.App
    command: ["${argument-path}/dotnet", exec, --fx-version, "${version}", *agent]
  - if-file: ["${argument-path}/dotnet", "${argument-path}/dotnet.exe"]
    command: ["${argument-path}/dotnet", *agent]
    hint: The agent needs a runtime from .NET 6 on.
  # corerun reads neither of the agent's JSON files, so it is told here what they say.
  - if-file: ["${argument-path}/corerun", "${argument-path}/corerun.exe"]
    command:
      - ${argument-path}/corerun
      - -p
      - System.Globalization.Invariant=true
      - -p
      - System.Globalization.PredefinedCulturesOnly=false
      - -p
      - System.Runtime.TieredCompilation=false
      - *agent
    env: {CORE_LIBRARIES: "${bin}/../lib/epconform/agent/listed"}
    hint: A Core_Root has the framework's libraries beside corerun.
  # A flat folder or an unpacked pack.
  - if-file: ["${argument-path}/System.Private.CoreLib.dll", "${argument-path}/runtimes", "${argument-path}/native"]
    fetch: [dotnet, msbuild, "${here}/packs/packs.proj", -t:Root]
    inputs: ["${here}/packs", "*.dll", "*.so", "*.dylib", "*.json", runtimes, native, lib]
    fetch-hint: A runtime with no host of its own needs the .NET SDK, with dotnet on PATH.
    command: ["${build}/dotnet", *agent]
  - command: ["${argument-path}/dotnet", *agent]
    hint: After 'dotnet:' comes a .NET root, a Core_Root, a folder of a runtime's files, or an unpacked runtime pack.

build:
  list:
    - dotnet
    - msbuild
    - &project ${here}/packs/packs.proj
    - &package -p:Package=Microsoft.NETCore.App.Runtime.${platform}
    - -t:List
  fetch: [dotnet, msbuild, *project, *package, -restore, -t:Root]
  inputs: packs
  fetch-hint: Builds come from your NuGet feeds, through the .NET SDK, with dotnet on PATH.
  command: ["${build}/dotnet", *agent]
  hint: The agent needs a runtime from .NET 6 on.
  needs: *needs
  foreign:
    fetch: [dotnet, msbuild, *project, *package, -restore, -t:ForeignRoot, '-p:Agent="${bin}/../lib/epconform/agent"']
    inputs: [packs, "${bin}/../lib/epconform/agent"]
    command: ["${build}/agent/epconform-agent"]
    env: {DOTNET_ROOT: "${build}"}
    needs: *needs
  platforms: ../platforms.yaml

code:
  compile:
    command: [dotnet, &compiler "${bin}/../lib/epconform/compiler/epconform-compile.dll"]
    inputs: *compiler
    hint: Compiling C# needs the .NET SDK, with dotnet on PATH, and what 'ninja agent' builds.

known-failures: [known-failures.yaml, known-library-failures.yaml]
capabilities:
  # These follow from the settings, however they were given.
  - {name: gc.server, hello: {gc: server}}
  - {name: gc.no-background, hello: {background: false}}
  - {name: gc.segments, versions: "<7"}
  - {name: gc.segments, hello: &narrow {arch: [arm32, x86]}}
  - {name: gc.segments, env: &old-collector {DOTNET_GCName: "*clrgc.*"}}
  - {name: jit.tiered, hello: {tiered: true}}

  - rundown
  - knobs.hex
  - knobs.complus
  - {name: knobs.sampling-rate, versions: ">=10.0.11"}
  - {name: knobs.decimal-rate, versions: ">=10.0.16"}
  - knobs.rundown
  - {name: knobs.stray-processor-numbers, hello: {os: Windows}}
  - {name: knobs.stackwalk, versions: ">=9"}
  - {name: knobs.diagnostics-ipc, versions: ">=8"}
  - knobs.large-buffer
  - {name: knobs.streams-by-default, versions: ">=9"}
  - knobs.stacks-by-default
  - {name: knobs.buffering-mode, versions: ">=11"}
  - {name: knobs.perf-map, hello: &unix {os: [Linux, macOS]}}

  - sampler
  - {name: sampler.steady-type, versions: ">=10.0.11"}
  - events.gc
  - {name: events.allocation-sampling, versions: ">=10"}
  - events.type-names
  - events.jit
  - events.catch
  - {name: events.plain-contention, versions: "<8"}
  - events.thread
  - events.suspension
  - events.suspension.all
  - events.binder
  - {name: files.any-case, hello: {os: [Windows, macOS]}}
  - rundown.methods

  - events.gc.detail
  - events.gc.pressure
  - events.gc.movement
  - events.gc.server
  - {name: events.gc.dynamic, versions: ">=8"}
  - events.gc.object-sampling
  - events.gc.analysis
  - events.jit.detail
  - {name: events.jit.osr, versions: ">=7", hello: {arch: [x64, arm64]}}
  - {name: jit.no-tail-calls, hello: {arch: x86}}
  - events.loader.detail
  - events.private
  - events.handlers
  - events.thread.detail
  - {name: events.wait-handles, versions: ">=9"}
  - {name: events.contention.locks, versions: ">=8"}
  - events.pool.detail
  - events.pool.tracking
  - {name: knobs.pool-timeout, versions: [">=6.0.25 <7", ">=7.0.14"]}
  - {name: events.pool.limits, versions: ">=7"}
  - {name: rundown.gc-settings, versions: ">=8"}

  - libraries
  - {name: libraries.metrics.up-down, versions: ">=7"}
  - {name: libraries.metrics.totals, versions: ">=8"}
  - {name: libraries.metrics.runtime, versions: ">=9"}

  - ipc.default-socket
  - {name: ipc.no-process-info-3, versions: "<8"}
  - {name: ipc.collect-tracing-3, versions: ">=9"}
  - {name: ipc.collect-tracing-4, versions: ">=9"}
  - {name: ipc.collect-tracing-5, versions: ">=10"}
  - {name: ipc.collect-tracing-6, versions: ">=11"}
  - ipc.profilers
  - ipc.dumps
  - {name: ipc.dump-3, versions: ">=7"}
  - {name: ipc.perf-maps, versions: ">=8", hello: *unix}
  - {name: ipc.startup-hooks, versions: ">=8"}
  - {name: profiler.native, hello: {os: Linux}}
  - counters.runtime
# Before 10, only a heap of regions reports what it has committed.
without:
  - {name: events.gc.dynamic, versions: "<10", hello: *narrow}
  - {name: events.gc.dynamic, versions: "<10", env: *old-collector}
