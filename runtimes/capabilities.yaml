# What a target file can declare, and a scenario require. Each description completes "a runtime that".
# `no.NAME` says that the runtime is known to lack NAME, so that the suite checks what it does instead.
groups:
  Sets, which stand for capabilities that go together:
    eventpipe.net8:
      means: has the EventPipe of .NET 8 or earlier
      includes: [no.ipc.collect-tracing-3, no.ipc.collect-tracing-4, no.ipc.collect-tracing-5]
    eventpipe.net9:
      means: has the EventPipe of .NET 9
      includes: [ipc.collect-tracing-3, ipc.collect-tracing-4, no.ipc.collect-tracing-5, knobs.stackwalk]
    eventpipe.net10:
      means: has the EventPipe of .NET 10
      includes: [ipc.collect-tracing-3, ipc.collect-tracing-4, ipc.collect-tracing-5, knobs.stackwalk]
    eventpipe.net11:
      means: has the EventPipe of .NET 11
      includes: [ipc.collect-tracing-3, ipc.collect-tracing-4, ipc.collect-tracing-5, ipc.collect-tracing-6,
                 knobs.stackwalk, knobs.sampling-rate, knobs.buffering-mode]
    knobs.coreclr:
      means: reads environment variables as CoreCLR does
      includes: [knobs.hex, no.knobs.strict, knobs.complus, knobs.rundown, knobs.large-buffer, knobs.stacks-by-default]
    knobs.nativeaot:
      means: reads environment variables as NativeAOT does
      includes: [knobs.hex, knobs.strict, no.knobs.complus, no.knobs.rundown, no.knobs.diagnostics-ipc,
                 no.knobs.large-buffer, no.knobs.stacks-by-default, no.knobs.streams-by-default]
    knobs.mono:
      means: reads environment variables as Mono does
      includes: [no.knobs.hex, no.knobs.strict, knobs.complus, knobs.rundown, no.knobs.diagnostics-ipc,
                 no.knobs.large-buffer, knobs.stacks-by-default, no.knobs.streams-by-default]
    events.managed-code:
      means: loads and compiles code at run time, and names it in events and in rundown
      includes: [events.jit, events.type-names, events.catch, rundown, rundown.methods]
    events.dotnet-gc:
      means: has the GC of CoreCLR and NativeAOT
      includes: [events.gc, events.suspension]
    events.coreclr:
      means: has the detailed events that every CoreCLR has
      includes: [events.gc.detail, events.gc.pressure, events.gc.movement, events.gc.server, events.gc.object-sampling,
                 events.gc.analysis, events.jit.detail, events.loader.detail, events.private, events.handlers,
                 events.thread.detail, events.pool.detail, events.pool.tracking]
    ipc.coreclr:
      means: has the profiler, dump, perf map and startup hook commands of .NET 8
      includes: [ipc.profilers, ipc.dumps, ipc.dump-3, ipc.perf-maps, ipc.startup-hooks]
    libraries.net9:
      means: has the class libraries of .NET 9
      includes: [libraries, libraries.metrics.up-down, libraries.metrics.totals, libraries.metrics.runtime]

  Basics, which every target has unless it lists them under `without`:
    threads: can start threads
    startup.pause: can wait at startup for ResumeRuntime
    startup.file: can write the startup session to a file
    exit.status: exits with the program's exit code
    exit.signals: receives signals, and ends with one when it crashes
    unloading: can unload a collectible AssemblyLoadContext

  Diagnostics port:
    ipc.default-socket: listens on the default diagnostics socket
    ipc.collect-tracing-3: has the CollectTracing3 command
    ipc.collect-tracing-4: has the CollectTracing4 command
    ipc.collect-tracing-5: has the CollectTracing5 command
    ipc.collect-tracing-6: has the CollectTracing6 command, with blocking buffers
    ipc.user-events: can write a session's events to Linux's user_events
    user-events.stand-in: loads the stand-in for user_events, as only a dynamically linked Linux process of this machine's CPU can
    ipc.profilers: has the profiler commands
    ipc.dumps: writes a dump on request
    host.seccomp: can forbid its own system calls with a seccomp filter
    ipc.dump-3: has the CreateCoreDump3 command
    ipc.perf-maps: has the EnablePerfMap and DisablePerfMap commands
    ipc.startup-hooks: has the ApplyStartupHook command
    profiler.native: can load a profiler that was built for this machine's OS and CPU
    no.ipc.collect-tracing-3: answers UNKNOWN_COMMAND to CollectTracing3
    no.ipc.collect-tracing-4: answers UNKNOWN_COMMAND to CollectTracing4
    no.ipc.collect-tracing-5: answers UNKNOWN_COMMAND to CollectTracing5
    no.ipc.profilers: answers NOTSUPPORTED to the profiler, perf map and startup hook commands

  Sample profiler:
    sampler: has a sampler thread
    sampler.steady-type: samples a spinning thread as Managed even while it waits for a core
    sampler.inline: has no sampler thread, so that running code samples itself
    sampler.hertz-control: has Mono's API for the sampling frequency

  GC events:
    events.gc: writes GCStart, GCEnd, GCAllocationTick and finalizer events
    events.suspension: writes the four suspension events around each GC
    events.suspension.all: also writes suspension events for the sampler and other causes
    events.allocation-sampling: writes AllocationSampled
    events.type-names: names types and static fields in events, and reports each finalized object
    events.gc.detail: reports GC handles, pinned objects, roots, generations and heap history
    events.gc.pressure: reports GC.AddMemoryPressure and RemoveMemoryPressure
    events.gc.movement: reports which objects a GC moved or left in place
    events.gc.server: can run Server GC with two heaps
    events.gc.dynamic: writes GCDynamicEvent
    events.gc.object-sampling: writes GCSampledObjectAllocation events
    events.gc.analysis: has generational aware analysis (DOTNET_GCGenAnalysisGen)

  Loader, JIT and exception events:
    events.jit: loads assemblies and types and compiles methods at run time, and reports them
    events.jit.detail: reports tiers, inlining, IL maps, stubs and ReadyToRun code
    events.jit.osr: has on-stack replacement
    events.loader.detail: reports symbols, app domains and dynamic assemblies
    events.binder: writes the assembly binder's events
    events.catch: reports catch blocks as well as throws
    events.handlers: reports filters and finally blocks, and flags nested exceptions

  Threading events:
    events.thread: reports each new managed thread
    events.thread.detail: writes ThreadCreating, ThreadRunning and YieldProcessorMeasurement
    events.wait-handles: writes WaitHandleWait events
    events.contention.locks: writes ContentionLockCreated
    events.pool.detail: has the managed thread pool, with its events and settings
    events.pool.tracking: has the thread pool's worker tracking
    events.pool.limits: writes ThreadPoolMinMaxThreads and ThreadPoolIOPack

  Other providers:
    events.private: has the provider Microsoft-Windows-DotNETRuntimePrivate
    events.mono-profiler: has the provider Microsoft-DotNETRuntimeMonoProfiler
    events.mono-profiler.heap: dumps the heap through Microsoft-DotNETRuntimeMonoProfiler
    no.events.mono-profiler: is not Mono

  Rundown:
    rundown: writes a rundown when a session stops
    rundown.methods: names methods in rundown, so that stacks can be resolved
    rundown.image: names its native image in rundown, and no methods
    rundown.checkpoints: has Mono's rundown, with execution checkpoints
    rundown.gc-settings: writes GCSettingsRundown

  Class libraries:
    libraries: has EventSource, EventListener, counters, meters and DiagnosticSource
    libraries.aspnetcore: has ASP.NET Core of its line installed beside it
    libraries.net8-events: has the library events of .NET 8, such as HTTP's with connection ids and status codes
    libraries.metrics.up-down: has UpDownCounter
    libraries.metrics.totals: has the metrics of .NET 8, with totals, tagged instruments and shared sessions
    libraries.metrics.runtime: has the metrics of .NET 9, with gauges and the meter System.Runtime
    counters.runtime: has the event counters of System.Runtime

  Environment variables that it reads:
    knobs.sampling-rate: reads DOTNET_EventPipeThreadSamplingRate
    knobs.stackwalk: reads DOTNET_EventPipeEnableStackwalk
    knobs.buffering-mode: reads DOTNET_EventPipeBufferingMode
    knobs.rundown: reads DOTNET_EventPipeRundown
    knobs.diagnostics-ipc: reads DOTNET_EnableDiagnostics_IPC
    knobs.perf-map: reads DOTNET_PerfMapEnabled and DOTNET_PerfMapJitDumpPath
    knobs.pool-timeout: reads DOTNET_ThreadPool_ThreadTimeoutMs
    knobs.mono-diagnostics: reads MONO_DIAGNOSTICS
    no.knobs.rundown: ignores DOTNET_EventPipeRundown
    no.knobs.diagnostics-ipc: ignores DOTNET_EnableDiagnostics_IPC

  How it parses environment variables, and their defaults:
    knobs.hex: reads flags and sizes as hexadecimal, and ignores a value with no digits
    knobs.strict: ignores a value that has anything but digits
    knobs.complus: reads COMPlus_ variables where no DOTNET_ one is set
    knobs.decimal-rate: reads the sampling rate as decimal, and its other numbers as hexadecimal
    knobs.large-buffer: gives the startup session 1024 MB by default
    knobs.streams-by-default: streams the startup session to its file by default
    knobs.stacks-by-default: gives events stacks by default
    no.knobs.hex: reads flags and sizes as decimal
    no.knobs.strict: accepts a sign before a number
    no.knobs.complus: ignores COMPlus_ variables
    no.knobs.decimal-rate: reads the sampling rate as hexadecimal
    no.knobs.large-buffer: gives the startup session 1 MB by default
    no.knobs.streams-by-default: writes the startup session's file only at its end by default
    no.knobs.stacks-by-default: gives events no stacks by default

  # Scenarios name these under `unless`. For any other capability, they require its `no.` form.
  Configuration and limits, which turn checks off:
    gc.server: runs Server GC, whose own threads write the GC's events
    gc.no-background: has no background GC
    gc.segments: keeps its heap in segments, not regions
    host.native: was started by a native host, and so has no entry assembly
    host.single-file: runs a single-file bundle, and finds assemblies inside it
    jit.tiered: runs with tiered compilation, which compiles and suspends at any time
    jit.no-tail-calls: makes no implicit tail calls
    events.plain-contention: writes contention events that name neither the lock nor its owner
    files.any-case: treats file names as case-insensitive
    ipc.named-pipe: is reached through named pipes
    ipc.no-process-info-3: lacks the ProcessInfo3 command

# Stored files may still name these. No shipped file does.
retired: [knobs.processor-numbers, knobs.stray-processor-numbers]
