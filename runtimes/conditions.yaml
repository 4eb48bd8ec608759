# Named ways to run any scenario. docs/conditions.md describes the keys.
format: 1
conditions:
  # Culture and text
  decimal-comma:
    means: a current culture in which 1.5 is written 1,5
    matters-to: [counters, metrics, bridge, payload/floats, payload/scalars, payload/self-describing-decimal,
                          eventsource/listener-payload, eventsource/declared-types, eventsource/described-types]
    env: {EPCONFORM_DECIMAL_COMMA: "1"}
    proof: {one-and-a-half: "1,5"}
    needs: &dotnet-needs CoreCLR or NativeAOT
    on: &dotnet {hello: {runtime: [coreclr, nativeaot]}}
  turkish:
    means: ICU's tr-TR from the start of the process, in which the capital of i is İ
    matters-to: [counters, metrics, bridge, eventsource/*, payload/metadata, payload/text, payload/activity-*,
                 session/provider-names, session/arguments, config/provider-*]
    env: {DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "0", LC_ALL: tr_TR.UTF-8}
    proof: {upper-case-i: İ}
    needs: CoreCLR on Linux, with libicu
    on:
      - versions: ">=9"
        hello: &linux {runtime: coreclr, os: Linux}
        if-file: &icu ["/usr/lib*/libicuuc.so*", "/usr/lib/*/libicuuc.so*"]
      - hello: *linux
        if-file: *icu
        fetch: [dotnet, msbuild, &project "${here}/dotnet/hosting/hosting.proj", &agent '-p:Program="${program}"',
                "-t:WithoutInvariantMode;Finish"]
        inputs: &agent-inputs [dotnet/hosting, dotnet/packs, "${program-folder}"]
        program: ${output}/${program-name}
  non-ascii-paths:
    means: a working folder, TMPDIR and trace files with a blank, an accent and CJK in their paths
    matters-to: [config/output-path, config/streaming-*, ipc/default-socket, ipc/process-*,
                        commands/dump, commands/jitdump, commands/perf-map*, shutdown/socket-removed, shutdown/exit,
                        gc/generational-analysis]
    folder: é 日
    proof: {folder: "*é 日"}
    needs: *dotnet-needs
    on: *dotnet
  long-paths:
    means: the program and its trace files lie in non-ASCII paths of more than 300 characters
    matters-to: [binder/probing, binder/load-from, binder/default-stages, loader/*, rundown/contents, rundown/runtime-information,
                 rundown/native-image, ipc/process-info, commands/process-info-*, commands/startup-hook,
                 session/process-info-*, shutdown/exit]
    trace-folder: "größe-0123456789-0123456789-0123456789-0123456789-0123456789-0123456789-0123456789-0123456789/\
      日本語-0123456789-0123456789-0123456789-0123456789-0123456789-0123456789-0123456789-0123456789-0123456789/\
      𝒳-0123456789-0123456789-0123456789-0123456789-0123456789-0123456789-0123456789-0123456789-0123456789-end/"
    proof: {program-folder: "*größe-*日本語-*-end/"}
    needs: CoreCLR or NativeAOT, on Linux or macOS
    on:
      hello: {runtime: [coreclr, nativeaot], os: [Linux, macOS]}
      fetch: [dotnet, msbuild, *project, *agent, "-p:Below=${trace-folder}", "-t:CopyAgent;Finish"]
      inputs: *agent-inputs
      program: ${output}/${trace-folder}${program-name}
  time-zone:
    means: local time is 5 hours and 45 minutes ahead of UTC
    matters-to: [payload/scalars, eventsource/declared-types, eventsource/described-types, eventsource/listener-payload,
                 eventsource/runtime-listener*, counters/interval, metrics/each-instrument, session/every-event-arrives]
    env: {TZ: Asia/Kathmandu}
    proof: {utc-offset: "05:45:00"}
    needs: CoreCLR or NativeAOT, and tzdata
    on: {hello: {runtime: [coreclr, nativeaot]}, if-file: /usr/share/zoneinfo/Asia/Kathmandu}

  # Hosting
  native-host:
    means: a C program starts the runtime through hostfxr, and there is no managed entry point
    matters-to: [counters, metrics/runtime-meter, metrics/each-instrument, metrics/from-start-up, eventsource/runtime-listener*,
                 threading, ipc/process-info, commands/process-info-*, session/process-info-*, shutdown/exit,
                 rundown/contents, rundown/runtime-information, runtime/gc-events, sampler/event-shape]
    proof: {host: native}
    capabilities: host.native
    without: libraries.aspnetcore
    needs: CoreCLR in a .NET root, on Linux or macOS
    on:
      hello: &unix {runtime: coreclr, os: [Linux, macOS]}
      if-file: ${runtime}/../../../host/fxr
      fetch: [dotnet, msbuild, *project, *agent, &runtime '-p:Runtime="${runtime}"', "-t:ForOneRuntime;Finish"]
      inputs: *agent-inputs
      command: ["${bin}/../lib/epconform/native-host", "${runtime}", "${output}/"]
  self-contained:
    means: the runtime lies in the program's folder
    matters-to: &hosting [loader/*, binder/default-stages, binder/probing, rundown/contents, rundown/runtime-information, rundown/names-stacks, ipc/process-info,
                          commands/process-info-true, commands/dump, commands/profiler, commands/startup-hook,
                          session/process-info-event, counters/runtime, sampler/event-shape, runtime/gc-events,
                          runtime/exception-stack, eventsource/runtime-listener]
    proof: {host: self-contained}
    without: libraries.aspnetcore
    needs: CoreCLR in a .NET root, on Linux or macOS
    on:
      hello: *unix
      if-file: ${runtime}/libhostpolicy.*
      fetch: [dotnet, msbuild, *project, *agent, *runtime, "-t:SelfContained;Finish"]
      inputs: &runtime-inputs [dotnet/hosting, dotnet/packs, "${program-folder}", "${runtime}"]
      command: &apphost ["${output}/epconform-agent"]
  single-file:
    means: the program, the framework and the runtime are one file
    matters-to: *hosting
    proof: {host: single-file}
    capabilities: host.single-file
    # It writes only full dumps, and the scenarios ask for small ones.
    without: [libraries.aspnetcore, ipc.dumps]
    needs: &published a published CoreCLR from 8 on, such as dotnet@10, on Linux, with its package on your feeds
    on:
      hello: *linux
      versions: ">=8"
      published: true
      fetch: [bash, &if-on-feed "${here}/dotnet/hosting/if-on-feed", dotnet, msbuild, *project, *agent, *runtime,
              "-p:Package=Microsoft.NETCore.App.Host.${platform}", "-t:SingleFile;Finish"]
      inputs: *runtime-inputs
      command: *apphost
  trimmed:
    means: self-contained, with a framework that is trimmed to what the suite uses, and EventSourceSupport
    matters-to: [payload/*, bridge, counters/each-kind, counters/runtime, metrics/each-instrument, metrics/runtime-meter,
                 eventsource/de*, eventsource/runtime-listener, eventsource/tasks, threading/pool-workers]
    proof: {trimmed: "true"}
    without: libraries.aspnetcore
    own-code: false
    needs: *published
    on:
      hello: *linux
      versions: ">=8"
      published: true
      fetch: [bash, *if-on-feed, dotnet, msbuild, *project, *agent, *runtime,
              -p:Package=Microsoft.NET.ILLink.Tasks, "-t:Trimmed;Finish"]
      inputs: *runtime-inputs
      command: *apphost
  ready-to-run:
    means: the program is compiled ahead of time by crossgen2
    matters-to: [stacks, exceptions/*, rundown/*, payload/metadata, payload/scalars]
    proof: {agent-precompiled: "true"}
    needs: *published
    on:
      hello: *linux
      versions: ">=8"
      published: true
      fetch: [bash, *if-on-feed, dotnet, msbuild, *project, *agent, *runtime,
              "-p:Package=Microsoft.NETCore.App.Crossgen2.${platform}", "-t:ReadyToRun;Finish"]
      inputs: *runtime-inputs
      program: ${output}/${program-name}
  musl:
    means: the same version's build for musl, which Alpine uses
    matters-to: [sampler/*, suspend/*, exceptions/*, shutdown/sigterm, shutdown/unhandled-exception, ipc/process-*, ipc/set-variable,
                 ipc/default-socket, ipc/connect-port, session/stop-while-writing, session/vanished-*, threading/thread-start,
                 rundown/contents, counters/runtime]
    proof: {musl: "true"}
    # These libraries are built for glibc.
    without: [profiler.native, user-events.stand-in]
    needs: a CoreCLR from 10 on whose musl build is on your feeds, on Linux x64 with g++ and musl-gcc (Debian's musl-tools)
    on:
      hello: {runtime: coreclr, os: Linux, arch: x64}
      # 8 throws managed exceptions as C++ ones, and aborts with these C++ libraries.
      versions: ">=10"
      published: true
      if-file: /usr/bin/musl-gcc
      fetch: [bash, *if-on-feed, bash, "${here}/dotnet/hosting/musl", "${program}"]
      inputs: *agent-inputs
      command: ["${output}/agent/epconform-agent"]
      env: {DOTNET_ROOT: "${output}", LD_LIBRARY_PATH: "${output}/lib"}

  # GC
  server-gc:
    means: Server GC with a fixed number of heaps
    matters-to: &gc [gc, heap-snapshot, allocations, suspend, counters/runtime, metrics/runtime-meter]
    env: {DOTNET_gcServer: "1", DOTNET_GCDynamicAdaptationMode: "0"}
    proof: {gc: server}
    needs: CoreCLR, or NativeAOT from 10 on, and two processors
    on:
      - {hello: {runtime: coreclr, processors: &several ["[2-9]", "??*"]}}
      - {hello: {runtime: nativeaot, processors: *several}, versions: ">=10"}
  server-gc-datas:
    means: Server GC that adapts its number of heaps (DATAS)
    matters-to: *gc
    env: {DOTNET_gcServer: "1", DOTNET_GCDynamicAdaptationMode: "1"}
    undone-by: DOTNET_GCHeapCount
    proof: {gc: server, datas: "1"}
    needs: CoreCLR from 8 on, or NativeAOT from 10 on, and two processors
    on:
      - {hello: {runtime: coreclr, processors: *several}, versions: ">=8"}
      - {hello: {runtime: nativeaot, processors: *several}, versions: ">=10"}
  segments-gc:
    means: the standalone GC with segments, libclrgc.so
    matters-to: *gc
    env: {DOTNET_GCName: libclrgc.so}
    proof: {gc-library: libclrgc.so}
    needs: CoreCLR on Linux, with libclrgc.so
    on: {hello: *linux, if-file: "${runtime}/libclrgc.so"}
  regions-gc:
    means: the standalone GC with regions, libclrgcexp.so
    matters-to: *gc
    env: {DOTNET_GCName: libclrgcexp.so}
    proof: {gc-library: libclrgcexp.so}
    needs: CoreCLR on Linux, with libclrgcexp.so
    on: {hello: *linux, if-file: "${runtime}/libclrgcexp.so"}
  heap-limit:
    means: a hard limit of 512 MB on the GC heap, as in a container
    matters-to: *gc
    env: {DOTNET_GCHeapHardLimit: "20000000"}
    undone-by: DOTNET_GCHeapHardLimit*
    proof: {heap-limit: "536870912"}
    needs: *dotnet-needs
    on: *dotnet

  # JIT
  tiered:
    means: tiered compilation and dynamic PGO, as programs have them by default
    matters-to: [jit, stacks, exceptions/*, rundown/*, sampler/*, loader/generic-type, suspend/non-gc-count]
    env: {DOTNET_TieredCompilation: "1", DOTNET_TieredPGO: "1"}
    proof: {tiered: "true"}
    needs: CoreCLR
    on: &coreclr {hello: {runtime: coreclr}}
  no-ready-to-run:
    means: the framework's precompiled code is not used
    matters-to: [jit/*, exceptions/*, runtime/exception-stack, sampler/deep-stack, rundown/contents, rundown/methods-and-maps, loader/start-up, loader/framework-assembly]
    env: {DOTNET_ReadyToRun: "0"}
    proof: {framework-precompiled: "false"}
    needs: CoreCLR
    on: *coreclr

  # Process
  cold:
    means: the agent loads no assembly before it is needed
    matters-to: [eventlistener, counters, metrics, bridge, threading]
    env: {EPCONFORM_COLD: "1"}
    proof: {warm: "false"}
    needs: CoreCLR
    on: *coreclr
  one-processor:
    means: the runtime sees one processor
    matters-to: &concurrency [threading, suspend, buffers, counters/runtime, counters/many-writers, metrics/runtime-meter]
    env: {DOTNET_PROCESSOR_COUNT: "1"}
    proof: {processors: "1"}
    needs: *dotnet-needs
    on: *dotnet
  many-processors:
    means: the runtime sees 64 processors
    matters-to: *concurrency
    env: {DOTNET_PROCESSOR_COUNT: "64"}
    proof: {processors: "64"}
    needs: *dotnet-needs
    on: *dotnet
  other-session:
    means: a startup session has the runtime's default events and the agent's on, throughout
    matters-to: [runtime/*, rundown/*, exceptions/*, session/every-event-arrives, session/keywords, session/levels, session/overflow,
                 session/sequence-numbers, session/stacks-flag, session/stop-while-writing, session/streams-live, session/vanished-client]
    env:
      DOTNET_EnableEventPipe: "1"
      DOTNET_EventPipeOutputPath: other-session.nettrace
      DOTNET_EventPipeConfig: Microsoft-Windows-DotNETRuntime:0x4c14fccbd:5,EpConform-Agent:0xffffffffffffffff:5
    undone-by: DOTNET_EventPipe*
    proof: {agent-events: "true"}
    needs: *dotnet-needs
    on: *dotnet
  listener:
    means: an EventListener has the runtime's GC, contention, exception and threading events and the agent's on, throughout
    matters-to: [payload/*, threading/*, exceptions/*, runtime/gc-*, runtime/contention*, session/every-event-arrives, session/keywords,
                 session/levels, session/overlapping, shutdown/exit, shutdown/return, shutdown/while-writing]
    env: {EPCONFORM_LISTENER: "1"}
    proof: {listening: "true"}
    needs: *dotnet-needs
    on: *dotnet

# What `all` runs. A combination has at most one way of hosting. Conditions that matter to the same
# scenarios go together, since they then share their cases.
all:
  - turkish+time-zone+cold
  - native-host+one-processor
  - decimal-comma+trimmed
  - self-contained+segments-gc+non-ascii-paths
  - single-file+no-ready-to-run+server-gc-datas
  - ready-to-run+other-session
  - musl+server-gc+heap-limit+tiered
  - long-paths+regions-gc+many-processors+listener

# Settings that a runtime can ignore without a word. A run tells of each that fits.
effects:
  - setting: {gcServer: "[1-9a-f]*"}
    hello: {gc: workstation}
    says: DOTNET_gcServer has no effect. Server GC needs two processors, and on NativeAOT a program that was linked with it.
  - setting: {TieredCompilation: "[1-9a-f]*"}
    hello: {runtime: nativeaot}
    says: DOTNET_TieredCompilation has no effect, since there is no JIT.
  - setting: {GCName: "?*"}
    hello: {runtime: nativeaot}
    says: DOTNET_GCName has no effect, since the agent is linked without support for a standalone GC.
