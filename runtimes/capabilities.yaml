# What a target can declare, and a scenario require.

# The basics, which a target has unless it lists them under `without`.
threads: starts threads (assumed)
startup.pause: can wait at start-up for ResumeRuntime (assumed)
startup.file: writes the startup session to a file (assumed)
exit.status: ends with the status that the program gives (assumed)
exit.signals: takes signals, and dies of one when it fails (assumed)
unloading: unloads collectible contexts (assumed)

sampler: has the sample profiler

events.suspension: writes the four suspension events around each collection
events.suspension.all: writes them for every other suspension too, the sampler's included
events.binder: writes the assembly binder's events
events.gc: writes the start and end of every collection, allocation ticks and finalizer events
events.allocation-sampling: samples allocations at random
events.type-names: knows types and static fields by name, and reports each finalized object
events.jit: loads assemblies and types and compiles methods at run time, and reports them
events.catch: reports catch blocks as well as throws
events.plain-contention: writes contention events that name neither the lock nor its owner
events.thread: reports each new managed thread

gc.server: collects on threads of the collector's own, which also write its events
gc.no-background: never collects in the background
gc.segments: keeps its heap in segments, not regions
jit.no-tail-calls: makes no tail calls that the code does not ask for
jit.tiered: compiles busy methods again, and suspends itself for that at times of its own

rundown.methods: rundown names methods, so stacks can be resolved
rundown: writes a rundown when a session stops
rundown.image: rundown names the program's native image, and no methods
rundown.checkpoints: rundown is Mono's, with execution checkpoints

events.mono-profiler: has the provider Microsoft-DotNETRuntimeMonoProfiler
events.mono-profiler.heap: that provider also dumps the heap
sampler.inline: has no sampler thread, and running code takes its own samples
sampler.steady-type: types a spinning thread as Managed even if it got no core since the last tick
sampler.hertz-control: has Mono's sampling control, and the verbs for it

knobs.hex: reads flags and sizes in hex, and gives a value without digits the default
knobs.strict: gives a value the default unless it is all digits
knobs.complus: reads COMPlus_ after DOTNET_
knobs.sampling-rate: reads EventPipeThreadSamplingRate
knobs.decimal-rate: reads EventPipeThreadSamplingRate in decimal, although its other knobs are hex
knobs.rundown: reads EventPipeRundown
knobs.stackwalk: reads EventPipeEnableStackwalk
knobs.diagnostics-ipc: reads EnableDiagnostics_IPC
knobs.mono-diagnostics: reads MONO_DIAGNOSTICS
knobs.large-buffer: gives the startup session 1024 MB by default, not 1 MB
knobs.streams-by-default: streams the startup session to its file by default
knobs.stacks-by-default: gives events stacks by default
knobs.buffering-mode: reads EventPipeBufferingMode
knobs.perf-map: reads PerfMapEnabled and PerfMapJitDumpPath
knobs.stray-processor-numbers: takes processor numbers from memory that it never filled, so that no verdict on them would be steady
knobs.processor-numbers: gives events their processor's number if EventPipeProcNumbers is set

files.any-case: takes file names to mean the same in any case, and so tries no second spelling
ipc.default-socket: listens on the default diagnostics socket
ipc.named-pipe: is reached through named pipes, which are no files and cannot be half closed; the transport gives this
ipc.no-process-info-3: does not know ProcessInfo3
ipc.collect-tracing-3: knows CollectTracing3
ipc.collect-tracing-4: knows CollectTracing4
ipc.collect-tracing-5: knows CollectTracing5
ipc.collect-tracing-6: knows CollectTracing6, and so has blocking buffers

ipc.profilers: takes the profiler commands, where others answer NOTSUPPORTED
ipc.dumps: writes a dump on request
ipc.dump-3: knows CreateCoreDump3
ipc.perf-maps: takes EnablePerfMap and DisablePerfMap
ipc.startup-hooks: takes ApplyStartupHook
profiler.native: can load a library that was built for the harness's own system and CPU
counters.runtime: has the counters of System.Runtime

events.gc.detail: reports handles, pins, roots, generations and each collection's history
events.gc.pressure: reports memory pressure
events.gc.movement: reports which objects a collection moved or left
events.gc.server: can be set to Server GC with two heaps
events.gc.dynamic: writes the collector's dynamic events
events.gc.object-sampling: reports sampled objects under keywords 0x200000 and 0x2000000
events.gc.analysis: has generational analysis
events.jit.detail: has CoreCLR's compiler events, with tiers, inlining, IL maps, stubs and precompiled code
events.jit.osr: replaces a running loop on the stack
events.loader.detail: has CoreCLR's loader events, with symbols, domains and emitted assemblies
events.private: has the provider Microsoft-Windows-DotNETRuntimePrivate
events.handlers: reports filters and finally blocks, and flags nested exceptions
events.thread.detail: reports a thread's start on both sides, and measures yields
events.wait-handles: reports waits for handles and pulses
events.contention.locks: announces each lock that is contended
events.pool.detail: has the managed thread pool's events, and reads its knobs
events.pool.tracking: can be told at start-up to count the workers that are busy
knobs.pool-timeout: reads how long the thread pool's idle workers stay
events.pool.limits: reports the thread pool's limits, and packed I/O requests
rundown.gc-settings: rundown has the collector's settings

libraries: has .NET's EventSource, EventListener, counters, meters and DiagnosticSource
libraries.metrics.up-down: lets a program create up-down counters
libraries.metrics.totals: has the metrics of .NET 8, with totals, tagged instruments and shared sessions
libraries.metrics.runtime: has the metrics of .NET 9, with gauges and the meter System.Runtime
