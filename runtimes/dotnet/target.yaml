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
    fetch: [dotnet, msbuild, "${here}/packs/packs.proj", -p:Package=, -t:LocalRoot]
    inputs: ["${here}/packs", "*"]
    install-hint: A runtime with no host of its own needs the .NET SDK, with dotnet on PATH.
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
  fetch: [dotnet, msbuild, *project, *package, -t:Root]
  inputs: packs
  config-files: [nuget.config, NuGet.config, NuGet.Config]
  install-hint: Builds come from your NuGet feeds, through the .NET SDK, with dotnet on PATH.
  command: ["${build}/dotnet", *agent]
  hint: The agent needs a runtime from .NET 6 on.
  needs: *needs
  foreign:
    fetch: [dotnet, msbuild, *project, *package, -t:ForeignRoot, '-p:EpconformAgent="${bin}/../lib/epconform/agent"']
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

known-failures: [known-failures.yaml, known-violations.yaml, known-library-failures.yaml, known-condition-failures.yaml, known-user-events-failures.yaml]
capabilities:
  # These turn checks off, so the runtime's word is not enough: a setting must explain it.
  - {name: gc.server, hello: {gc: server}, setting: {gcServer: "[1-9a-f]*"}}
  - {name: gc.server, hello: {gc: server, System.GC.Server: "true"}}
  - {name: gc.no-background, hello: {background: false}, setting: {gcConcurrent: 0}}
  - {name: gc.no-background, hello: {background: false, System.GC.Concurrent: "false"}}
  - {name: gc.no-background, hello: {background: false, arch: arm32}}
  - {name: gc.segments, versions: "<7"}
  - {name: gc.segments, hello: &narrow {arch: [arm32, x86]}}
  - {name: gc.segments, setting: &old-gc {GCName: "*clrgc.*"}}
  - {name: gc.segments, hello: &old-gc-in-json {System.GC.Name: "*clrgc.*"}}
  # The agent names the ASP.NET Core that it finds on disk. One that is there and does not work fails its cases.
  - {name: libraries.aspnetcore, hello: {aspnetcore: "?*"}}
  # The agent reads this one from the settings, and does not ask the runtime.
  - {name: jit.tiered, hello: {tiered: true}}

  - {name: eventpipe.net8, versions: "<9"}
  - {name: eventpipe.net9, versions: 9}
  - {name: eventpipe.net10, versions: 10}
  - {name: eventpipe.net11, versions: ">=11"}
  - {name: ipc.user-events, versions: ">=10", hello: {os: Linux}}
  - knobs.coreclr
  - sampler
  - events.managed-code
  - events.dotnet-gc
  - events.coreclr
  - events.suspension.all
  - events.thread
  - events.binder
  - no.events.mono-profiler
  - libraries
  - counters.runtime
  - ipc.default-socket
  - ipc.profilers
  - ipc.dumps

  - {name: knobs.pool-timeout, versions: [">=6.0.25 <7", ">=7.0.14"]}
  - {name: [events.pool.limits, libraries.metrics.up-down, ipc.dump-3], versions: ">=7"}
  - {name: [events.plain-contention, ipc.no-process-info-3, no.knobs.diagnostics-ipc], versions: "<8"}
  - name: [knobs.diagnostics-ipc, events.gc.dynamic, events.contention.locks, rundown.gc-settings,
           libraries.metrics.totals, libraries.net8-events, ipc.startup-hooks]
    versions: ">=8"
  - {name: no.knobs.streams-by-default, versions: "<9"}
  - {name: [knobs.streams-by-default, events.wait-handles, libraries.net9], versions: ">=9"}
  - {name: events.allocation-sampling, versions: ">=10"}
  - {name: [knobs.sampling-rate, sampler.steady-type], versions: ">=10.0.11"}
  - {name: knobs.decimal-rate, versions: ">=10.0.16"}
  - {name: no.knobs.decimal-rate, versions: "<10.0.16"}

  # commands/process-info-true fails if the runtime gives the wrong `os` or `arch`.
  - {name: knobs.perf-map, hello: &unix {os: [Linux, macOS]}}
  - {name: ipc.perf-maps, versions: ">=8", hello: *unix}
  - {name: profiler.native, hello: {os: Linux}}
  - {name: host.seccomp, hello: {os: Linux, arch: [x64, arm64]}}
  - {name: files.any-case, hello: {os: [Windows, macOS]}}
  - {name: events.jit.osr, versions: ">=7", hello: {arch: [x64, arm64]}}
  - {name: jit.no-tail-calls, hello: {arch: x86}}
# Before 10, only a heap of regions reports what it has committed.
without:
  - {name: events.gc.dynamic, versions: "<10", hello: *narrow}
  - {name: events.gc.dynamic, versions: "<10", setting: *old-gc}
  - {name: events.gc.dynamic, versions: "<10", hello: *old-gc-in-json}
