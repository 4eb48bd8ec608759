# One entry for each cause of a shipped known failure, which names it with `finding`.
# After a change here or in a known failure, run tools/findings-page.
#
#   text      plain text that can be read alone, since reports show it as the failure's reason
#   note      Markdown that only docs/findings.md adds
#   impact    crash, hang, cost, loss or wrong; or `nature: by-design` in its place
#   links     upstream reports and fixes, of which a run shows the first; what is only related goes in `note`
#   searched  true if upstream's issues were searched and no report was found
#   builds    only where they cannot be derived: no known failure names it, or none holds on Linux x64 with default settings
#   run       the arguments of `epconform run`, in the second of those cases
format: 1

# The published builds that the page is derived for, oldest first. tools/matrix runs the same ones.
runtimes:
  - name: CoreCLR
    target: dotnet
    builds: [6.0.13, 6.0.16, 6.0.20, 6.0.25, 6.0.36, 7.0.2, 7.0.10, 7.0.14, 7.0.20,
             8.0.0, 8.0.6, 8.0.15, 8.0.22, 8.0.29, 8.0.30, 8.0.31, 8.0.32, 8.0.33, 8.0.34,
             9.0.4, 9.0.18, 9.0.19, 9.0.20, 9.0.21, 9.0.22, 9.0.23,
             10.0.0, 10.0.11, 10.0.12, 10.0.13, 10.0.14, 10.0.15, 10.0.16, 11.0.0, 11.0.1]
  - name: NativeAOT
    target: nativeaot
    builds: [8.0.34, 9.0.23, 10.0.0, 10.0.12, 10.0.16, 11.0.0]
  - name: Mono
    target: mono
    builds: [10.0.12, 11.0.0]

# For users of .NET 10 and 11, the worst first.
matter-most: [activity-ids, reply-before-enable, startup-hook-aborts, sampler-spins, exited-thread-loss-uncounted, rethrow,
              lock-owner, listeners-deadlock, unhandled-exception, snapshot-type-names]

findings:
  refused-request-crash:
    text: CollectTracing with a buffer size of 0 or an unknown format crashes the process, instead of getting an error.
    impact: crash
    links: https://github.com/dotnet/runtime/issues/101764
  missing-payload:
    text: >-
      The diagnostics server does not check a payload's length. A command with no payload crashes the process (Mono runs it with
      null strings), and StopTracing and AttachProfiler read past the end of a short one.
    impact: crash
    links: https://github.com/dotnet/runtime/pull/122257
  session-freed-under-writers:
    text: >-
      If a client disconnects while threads write to its session, the session is freed without waiting for them, and the process
      crashes or hangs.
    note: It happens nine times in ten with four writers on two busy cores. In the source, NativeAOT's `EP_YIELD_WHILE` is empty.
    impact: crash
    searched: true
  startup-hook-aborts:
    text: The ApplyStartupHook command aborts the process if the hook is missing, has no StartupHook class, or throws.
    note: .NET 8 and 11 answer with an error, and so does 10 on Windows.
    impact: crash
    searched: true
  perf-map-while-paused:
    text: EnablePerfMap crashes a process that is suspended at startup.
    impact: crash
    links: https://github.com/dotnet/runtime/issues/122472
  stack-walk-crash:
    text: With DOTNET_EventPipeEnableStackwalk=1, the first EventSource event crashes the process.
    impact: crash
    searched: true
  null-variable-value-crash:
    text: The SetEnvironmentVariable command crashes the process if the value is null, which should remove the variable.
    impact: crash
    searched: true
  null-variable-name-crash:
    text: The SetEnvironmentVariable command crashes the process if the name is null.
    impact: crash
    searched: true
  output-path-crash:
    text: An EventPipeOutputPath that cannot be created crashes the process.
    impact: crash
    links: https://github.com/dotnet/runtime/pull/70764
  config-comma-crash:
    text: A comma straight after a level or arguments in EventPipeConfig crashes the process.
    impact: crash
    links: https://github.com/dotnet/runtime/pull/68552
  listener-at-exit:
    text: >-
      Disposing one of two EventListeners for the runtime's events while the process exits crashes it: a session is started for the
      other after EventPipe has shut down.
    impact: crash
    links: https://github.com/dotnet/runtime/issues/103480
  listen-to-all:
    text: The process aborts, with no message, when an EventListener enables every keyword of every source at level 4.
    note: It was seen on 11. The cause is not known.
    impact: crash
    searched: true
  load-in-listener:
    text: >-
      An EventListener for the runtime's events and TplEventSource overflows the stack if its OnEventWritten is the first to use an
      assembly. Tracing the load writes an event, whose callback starts the load again.
    impact: crash
    links: https://github.com/dotnet/runtime/issues/88011
  callback-after-dispose:
    text: >-
      A session that starts or stops while another thread disposes its EventSource can crash the process: the provider's callback
      runs after its handle was freed.
    impact: crash
    links: ["https://github.com/dotnet/runtime/issues/80666", "https://github.com/dotnet/runtime/pull/106040"]
  snapshot-while-unloading:
    text: A heap snapshot can crash the process with SIGSEGV while other threads load and unload collectible assemblies.
    note: It was seen on 6 to 11. The cause is not known.
    impact: crash
    searched: true
  methods-while-unloading:
    text: A rundown, or EnablePerfMap, can crash the process while collectible types are being unloaded.
    note: Both list the methods that have been compiled. The same program does not crash with sessions that have no rundown.
    impact: crash
    searched: true
  server-gc-snapshot-crash:
    text: Under Server GC, starting a session that takes a heap snapshot can crash the process with SIGSEGV.
    note: The report has the same crash with an ETW session.
    impact: crash
    links: https://github.com/dotnet/runtime/issues/131677
    builds: NativeAOT before 11, with Server GC
    run: runtime/heap-snapshot --target nativeaot --condition server-gc
  http-string-not-pinned:
    text: System.Net.Http's ConnectionEstablished does not pin remoteAddress, so a GC can corrupt that field or crash the process.
    impact: crash
    links: https://github.com/dotnet/runtime/issues/99603
  instruments-race:
    text: >-
      While a System.Diagnostics.Metrics session is open, creating instruments on two threads at once can throw, for example
      IndexOutOfRangeException from Meter.CreateCounter: both add to one Dictionary.
    impact: crash
    searched: true
  user-events-end-race:
    text: >-
      A user_events session that ends while threads write events can crash the process, because its providers are freed before the
      writers have left them.
    note: It is likeliest when the client disconnects, and when threads outnumber processors.
    impact: crash
    searched: true
  user-events-every-provider:
    text: A user_events session with the provider * crashes the process at its first event.
    impact: crash
    searched: true
  user-events-id-in-two-sets:
    text: >-
      A user_events request (CollectTracing5) with one event id in two tracepoint sets crashes the process, where the protocol
      promises an error.
    impact: crash
    searched: true
  user-events-long-name:
    text: A user_events tracepoint name that does not fit in the kernel's 512 bytes crashes the process.
    impact: crash
    searched: true
  repeated-event-id:
    text: >-
      A CollectTracing5 request that lists an event id twice in one filter or tracepoint set crashes the process if it is for
      user_events. A streaming session starts, and gets none of that provider's events.
    impact: crash
    searched: true
  event-id-count-trusted:
    text: >-
      CollectTracing5 trusts a request's count of event ids. .NET 10 reads past the end of the request and crashes. .NET 11 first
      allocates and clears 4 bytes for each id, up to 16 GiB.
    impact: crash
    searched: true
  counter-callback-deadlock:
    text: >-
      An IncrementingPollingCounter's first callback runs under EventListenersLock, so it can deadlock with a thread that creates
      an EventSource.
    impact: hang
    links: https://github.com/dotnet/runtime/pull/105548
  dispose-in-command:
    text: >-
      EventSource.Dispose waits for the provider's callbacks to return, so inside OnEventCommand it blocks the diagnostics server
      for ever.
    impact: hang
    links: ["https://github.com/dotnet/runtime/issues/106087", "https://github.com/dotnet/runtime/pull/131544"]
  first-task-deadlock:
    text: >-
      An EventListener that enables the runtime's events can deadlock with a thread that starts the process's first task. It holds
      EventListenersLock and waits for TplEventSource's static constructor, which waits for that lock.
    note: The report is of a similar deadlock.
    impact: hang
    links: https://github.com/dotnet/runtime/issues/112470
  array-pool-deadlock:
    text: >-
      Enabling System.Diagnostics.Metrics can deadlock with a thread that is the first to use ArrayPool. It holds EventListenersLock
      and waits for ArrayPoolEventSource's static constructor, which waits for that lock.
    impact: hang
    links: ["https://github.com/dotnet/runtime/issues/119014", "https://github.com/dotnet/runtime/pull/131501"]
  metrics-stop-deadlock:
    text: >-
      Stopping a System.Diagnostics.Metrics session waits for its collection while it holds EventListenersLock. If that creates
      an EventSource, both threads block for ever, and the diagnostics port with them.
    note: No callback of the program is needed, because the first collection of a process can create TplEventSource.
    impact: hang
    searched: true
  listeners-deadlock:
    text: >-
      Threads that create and dispose EventListeners for the runtime's events can deadlock: the two take EventListenersLock and the
      dispatcher's lock in opposite orders.
    note: It was seen on 8 to 11.
    impact: hang
    links: https://github.com/dotnet/runtime/issues/96219
  dispose-in-event:
    text: Disposing an EventListener inside its OnEventWritten for a runtime event never returns.
    note: >-
      [runtime#90053](https://github.com/dotnet/runtime/pull/90053) stopped waiting for the dispatcher's thread, which is probably
      the fix.
    impact: hang
    searched: true
  stop-holds-lock:
    text: >-
      While StopTracing waits for a client that does not read, it holds EventPipe's lock, so a thread that creates an EventSource
      blocks too.
    impact: hang
    links: https://github.com/dotnet/runtime/issues/13014
  sampler-spins:
    text: >-
      With a sampling interval (DOTNET_EventPipeThreadSamplingRate) of 1000 ms or more, the sample profiler does not sleep at all.
      It takes a core, and can keep managed code from running for seconds.
    note: >-
      Windows is not affected. [runtime#165](https://github.com/dotnet/runtime/pull/165), which was not merged, notes that
      `nanosleep` takes no more than a second in nanoseconds.
    impact: cost
    searched: true
  snapshot-extra-gcs:
    text: While a session with the GCHeapCollect keyword is open, each other session causes a full GC too.
    impact: cost
    links: https://github.com/dotnet/coreclr/issues/25069
  snapshot-stop-gc:
    text: Stopping a session with the GCHeapCollect keyword causes a second full GC.
    impact: cost
    links: https://github.com/dotnet/runtime/issues/99487
  abandoned-session:
    text: A session whose client has disconnected keeps its providers enabled until it next has an event to send.
    impact: cost
    searched: true
  stale-filter:
    text: >-
      After one of two sessions stops, EventSource.IsEnabled still returns true for its level and keywords, and the runtime goes
      on writing the events of its level.
    note: >-
      The same was fixed for native providers in [coreclr#25298](https://github.com/dotnet/coreclr/issues/25298).
    impact: cost
    searched: true
  rundown-raises-level:
    text: After a rundown for one session, the runtime writes events to the others that it otherwise writes only at level 5 (Verbose).
    impact: cost
    links: https://github.com/dotnet/runtime/issues/90575
  listener-thread-leak:
    text: >-
      While an EventListener has the runtime's events enabled, each thread that wrote one and exited leaks about 750 bytes of
      native memory.
    impact: cost
    links: https://github.com/dotnet/runtime/issues/111368
  session-leak:
    text: Each EventPipe session that starts and stops leaks native memory.
    note: It is about 250 bytes on NativeAOT 10 and 11, and 60 to 100 on CoreCLR 8 and 9. With a rundown, CoreCLR 10 and 11 leak about 50.
    impact: cost
    searched: true
  event-source-leak:
    text: While any EventPipe session is open, each EventSource that is disposed leaks about 500 bytes of native memory.
    note: >-
      [coreclr#11651](https://github.com/dotnet/coreclr/pull/11651) defers deleting a provider until tracing stops, which is the
      likely cause.
    impact: cost
    searched: true
  listener-leak:
    text: >-
      While one EventListener has the runtime's events enabled, each other one that is disposed leaks about 150 bytes of native
      memory.
    note: On 10 and 11, such a listener leaks about 50 bytes when it is the only one.
    impact: cost
    searched: true
  session-thread-leak:
    text: While a session is open, each thread that wrote an event to it and exited holds about 850 bytes of native memory.
    note: >-
      [runtime#111368](https://github.com/dotnet/runtime/issues/111368) reports the same of an EventListener.
    impact: cost
  bridge-keeps-listeners:
    text: While a session has the DiagnosticSource bridge enabled, each DiagnosticListener that is disposed holds about 270 bytes.
    impact: cost
    searched: true
  string-array-throws:
    text: Writing a self-describing event with an array of strings throws NotSupportedException, but only while the source is enabled.
    impact: crash
    links: https://github.com/dotnet/coreclr/issues/18225
  array-fields:
    text: >-
      A self-describing event has no fields in its metadata if Write<T> is given any array, or WriteEvent an array of DateTimes or
      enums.
    impact: wrong
    searched: true
  files-inherited:
    text: The file of DOTNET_EnableEventPipe, and CoreCLR's perf map, are not close-on-exec, so child processes inherit them.
    impact: cost
    searched: true
  process-info-leak:
    text: Each ProcessInfo2 command leaks native memory.
    impact: cost
  refused-connection-leak:
    text: A CollectTracing request that gets BAD_ENCODING keeps its connection open, so each one leaks a descriptor.
    note: Before .NET 10 it also leaks 0.5 to 2 kB of memory.
    impact: cost
    searched: true
  user-events-stays-registered:
    text: >-
      If a user_events session starts while the runtime is paused at start-up, and its client later disconnects, its tracepoints stay
      registered. The kernel then goes on writing their enable bits, into freed memory.
    note: The session ends on a thread that the registering thread did not start, and so the kernel answers ENOENT.
    impact: cost
  user-events-connection-leak:
    text: The runtime never closes a user_events session's diagnostics connection, so each session leaks a descriptor.
    impact: cost
    searched: true
  user-events-inherited:
    text: The descriptor of user_events_data is not close-on-exec, so child processes inherit a file that only root can open.
    impact: cost
    searched: true
  user-events-refusal-leak:
    text: A user_events session that is refused because 64 are running leaks the descriptor of user_events_data.
    impact: cost
    searched: true
  user-events-second-descriptor:
    text: If a client passes two descriptors for a user_events session, the second is never closed.
    impact: cost
    searched: true
  reply-before-enable:
    text: >-
      CollectTracing is answered before the providers are enabled, so events that are written straight after StartEventPipeSession
      returns are lost.
    note: >-
      The same defect was fixed once, in [coreclr#25738](https://github.com/dotnet/coreclr/issues/25738). It probably came back with
      [runtime#129457](https://github.com/dotnet/runtime/pull/129457), which defers the providers' callbacks.
    impact: loss
    searched: true
  exited-thread-loss-uncounted:
    text: When a session's buffers overflow, the last events that a thread dropped before it exited are not counted as lost.
    note: >-
      Of 200,000 events, the trace accounts only for those up to the last one delivered. It probably came with
      [runtime#118415](https://github.com/dotnet/runtime/pull/118415), which frees the state of threads that have exited.
    impact: loss
    searched: true
  unhandled-exception:
    text: >-
      After an unhandled exception the trace has no end marker and no rundown, and lacks the events that were not yet streamed:
      often all but its header.
    impact: loss
    links: https://github.com/dotnet/runtime/issues/49080
  keywordless-boxed:
    text: >-
      An event with no keywords that goes through WriteEvent(int, object[]) is dropped, unless the session has one of the reserved
      keywords 0xF00000000000.
    impact: loss
    links: https://github.com/dotnet/runtime/pull/130525
  keywordless-events:
    text: An EventSource's events with no keywords are dropped, unless the session has one of the reserved keywords 0xF00000000000.
    impact: loss
    links: https://github.com/dotnet/runtime/pull/75248
  keywordless-self-describing:
    text: A self-describing event with no keywords is dropped, unless the session has one of the reserved keywords 0xF00000000000.
    note: >-
      [diagnostics#1062](https://github.com/dotnet/diagnostics/issues/1062) has the same symptom for other events.
    impact: loss
    searched: true
  level-zero-shared:
    text: >-
      A session of level 0 (LogAlways), which means every level, gets only the levels of a second session that enables the same
      provider. The provider takes the highest number.
    note: >-
      A review of [coreclr#24417](https://github.com/dotnet/coreclr/pull/24417) took LogAlways for the lowest level.
      [runtime#51227](https://github.com/dotnet/runtime/pull/51227), which was not merged, is about the same in EventSource.
    impact: loss
    searched: true
  level-zero-gc:
    text: >-
      A session of level 0 (LogAlways), which means every level, misses the GCStart of its first GC on CoreCLR 8 and later on
      Linux, and gets the events after it. On NativeAOT and on earlier versions it gets no GCStart or GCEnd at all.
    impact: loss
    searched: true
  level-zero-runtime:
    text: A session of level 0 (LogAlways), which means every level, gets none of the runtime's events, such as ExceptionThrown.
    impact: loss
    links: ["https://github.com/dotnet/runtime/pull/89326", "https://github.com/dotnet/runtime/issues/87983"]
  level-zero-event-source:
    text: An EventSource gives a session of level 0 (LogAlways) only the events of level 0, instead of all.
    impact: loss
    searched: true
  new-thread-loss-uncounted:
    text: A thread that finds a session's buffers full from its first event on drops its events, and they are not counted as lost.
    impact: loss
    searched: true
  every-provider:
    text: >-
      The provider name * delivers no EventSource's events, and few of the runtime's: the providers are not told that they are
      enabled.
    impact: loss
    links: https://github.com/dotnet/runtime/issues/12199
  stop-while-paused:
    text: A session that starts and stops while the runtime is suspended at startup sends nothing, not even a trace header.
    impact: loss
    searched: true
  boxed-null-string:
    text: >-
      An event that goes through WriteEvent(int, object[]) is dropped if one of its strings is null, and an EventSourceMessage
      comes in its place.
    impact: loss
    links: https://github.com/dotnet/runtime/issues/102197
  tiering-settings:
    text: >-
      TieredCompilationSettings is not written to a session that starts with the process, so a trace does not say whether quick
      JIT, dynamic PGO and ReadyToRun are on.
    impact: loss
    searched: true
  rethrow:
    text: Rethrowing an exception writes no ExceptionThrown event.
    impact: loss
    searched: true
  method-load-level:
    text: Method load events are written only at level 5 (Verbose), although the manifest declares them at level 4 (Informational).
    impact: loss
    searched: true
  region-not-freed:
    text: When the GC releases a region, it writes no GCFreeSegment event.
    impact: loss
    links: https://github.com/dotnet/diagnostics/issues/3143
  jitdump-truncated:
    text: With DOTNET_PerfMapEnabled, the jitdump file stops in its second record and names no method.
    impact: loss
    links: https://github.com/dotnet/runtime/issues/132935
  dump-while-paused:
    text: >-
      A request for a dump while the runtime is suspended at startup is answered with OK, although createdump has died and written
      no file.
    impact: loss
    searched: true
  bridge-one-filter:
    text: >-
      Microsoft-Diagnostics-DiagnosticSource has one FilterAndPayloadSpecs for all sessions, so a second session replaces the first
      one's.
    impact: loss
    links: https://github.com/dotnet/runtime/issues/11435
  listener-arrays:
    text: An EventListener gets a runtime event's fields only up to its first array.
    impact: loss
    links: https://github.com/dotnet/diagnostics/issues/1144
  listener-io-events:
    text: >-
      The thread pool's I/O events have no metadata, so an EventListener never gets them, and the first of them ends the delivery
      of the runtime's events.
    impact: loss
    links: https://github.com/dotnet/runtime/pull/85563
  metrics-before-meter:
    text: A System.Diagnostics.Metrics session that starts before the first Meter is created gets no metrics.
    impact: loss
    links: https://github.com/dotnet/runtime/pull/76965
  counters-stop-for-listener:
    text: When an EventPipe session stops, EventCounters stop for an EventListener too.
    impact: loss
    links: https://github.com/dotnet/runtime/issues/61353
  up-down-counters:
    text: An UpDownCounter can be created, but no System.Diagnostics.Metrics event carries its value.
    impact: loss
    links: https://github.com/dotnet/runtime/issues/79916
  listener-no-disable:
    text: Disposing an EventListener sends its EventSources no Disable command.
    impact: loss
    links: https://github.com/dotnet/runtime/issues/56378
  observer-loses-imports:
    text: When one observer of a DiagnosticListener leaves, those that subscribed after it get no more OnActivityImport or OnActivityExport calls.
    impact: loss
    links: https://github.com/dotnet/runtime/issues/125306
  late-disable:
    text: >-
      A session that starts while a disconnected client's session is being disabled can get no events. The old session's callback
      runs after EventPipe's lock is released, so its Disable can reach the EventSource after the new Enable.
    impact: loss
    searched: true
  metrics-after-listener:
    text: >-
      While an EventListener has System.Diagnostics.Metrics enabled, a session that stops does not end its collection, so each
      later session gets MultipleSessionsNotSupportedError.
    impact: loss
    searched: true
  metrics-taken-by-anyone:
    text: >-
      A session or an EventListener that enables System.Diagnostics.Metrics and asks for no metrics still counts as its one
      client, so a real metrics session gets MultipleSessionsNotSupportedError.
    impact: loss
    links: https://github.com/dotnet/dotnet-monitor/issues/6937
  transactions-source:
    text: System.Transactions.TransactionsEventSource declares two events with one id, so it cannot be enabled.
    impact: loss
    links: https://github.com/dotnet/runtime/issues/109101
  empty-level:
    text: >-
      An empty level in EventPipeConfig is read as 0xFFFFFFFF, which an EventSource takes as -1, so it writes only events of level
      0.
    impact: loss
    links: https://github.com/dotnet/docs/issues/37864
  dump-removes-socket:
    text: >-
      If createdump cannot be started, the forked child runs the runtime's exit handlers, which remove the parent's diagnostics
      socket.
    impact: loss
    links: https://github.com/dotnet/runtime/issues/133733
  native-host-counters:
    text: A runtime that a native host starts has no System.Runtime counters.
    impact: loss
    links: https://github.com/dotnet/runtime/issues/83935
  user-events-metadata-dropped:
    text: >-
      If an event's first instance in a user_events session has 8 to 64 kB, the kernel drops it together with its metadata. That is
      never sent again, so no later instance can be decoded.
    impact: loss
    searched: true
  user-events-rundown:
    text: A user_events session gets no rundown, although its request has a rundown keyword.
    impact: loss
    searched: true
  dump-path-space:
    text: On Windows, a dump to a path with a space fails, because the path is not quoted on createdump's command line.
    impact: loss
    links: ["https://github.com/dotnet/diagnostics/issues/5019", "https://github.com/dotnet/runtime/issues/109075"]
    builds: CoreCLR 10.0.12, under Wine
    run: commands/dump --target dotnet@10.0.12
  exit-status-loses-events:
    text: >-
      When the program exits with a status other than 0, the runtime is not shut down, and the events that were not yet streamed
      are lost.
    impact: loss
    searched: true
  no-end-marker:
    text: At exit, a session that streams gets its events and its rundown, but no end marker.
    impact: loss
    searched: true
  port-never-reconnects:
    text: A diagnostic port never notices that its connection has failed or closed, so it does not connect again.
    impact: loss
    searched: true
  session-after-failed-write:
    text: After a session has ended because its client disconnected, the next session gets no events.
    note: In the source, `streaming_loop_tick` keeps its reference to a session whose write fails, which is the likely cause.
    impact: loss
    searched: true
  jit-failed:
    text: >-
      The interpreter never writes the Mono profiler's JitFailed event, and ends some JitBegin events with the JitDone of a
      wrapper.
    impact: loss
    searched: true
  activity-ids:
    text: >-
      Different EventSource activities get the same activity id. A number from 11 to 255 in an activity path becomes 0 if it starts
      in the low half of a byte, as for the children of a top-level activity. Activities nested about 24 deep or more all share one
      id.
    note: >-
      MSBuild's own events show it. Both seem to come from one change,
      [runtime#109132](https://github.com/dotnet/runtime/pull/109132).
    impact: wrong
    searched: true
  samples-external:
    text: The sample profiler reports a thread that is running managed code as External.
    note: On CoreCLR 10.0.0 a rare sample is Managed, which is all that the runtime's own test asks for.
    impact: wrong
    links: https://github.com/dotnet/runtime/issues/123996
  sampling-rate-hexadecimal:
    text: DOTNET_EventPipeThreadSamplingRate is read as hexadecimal, so 50 gives 80 ms.
    note: The runtime's own test accepts either.
    impact: wrong
    searched: true
  snapshot-type-names:
    text: >-
      While another session has the runtime's provider enabled, a second heap snapshot does not name the types that the first one
      did.
    note: The report has the symptom.
    impact: wrong
    links: https://github.com/dotnet/diagnostics/issues/5116
  self-describing-bool:
    text: In a self-describing event, a bool takes one byte where the metadata declares four, so the fields after it are misread.
    impact: wrong
    links: https://github.com/dotnet/runtime/issues/119737
  self-describing-decimal:
    text: >-
      In a self-describing event, a decimal is written as an 8-byte double where the metadata declares 16 bytes, so the fields
      after it are misread.
    impact: wrong
    links: https://github.com/dotnet/runtime/issues/119737
  self-describing-types:
    text: A self-describing event with a TimeSpan or a nullable value has no fields in its metadata.
    impact: wrong
    links: https://github.com/dotnet/runtime/issues/119737
  lock-owner:
    text: >-
      ContentionStart's LockOwnerThreadID is the managed thread id instead of the OS thread id, so it matches no thread of the
      trace.
    note: >-
      The review of [runtime#72627](https://github.com/dotnet/runtime/pull/72627) asks for the OS thread id.
    impact: wrong
    searched: true
  exception-address-zero:
    text: ExceptionThrown's ExceptionEIP is always 0.
    impact: wrong
    searched: true
  exception-address-caller:
    text: On a 64-bit CPU, ExceptionThrown's ExceptionEIP is in the caller of the method that throws.
    impact: wrong
    searched: true
  stop-reported-as-enable:
    text: When a session stops while others go on, an EventSource gets an Enable command instead of Disable.
    impact: wrong
    links: https://github.com/dotnet/runtime/pull/81867
  junk-metadata-at-exit:
    text: With a file session and two streaming sessions open at exit, the streaming ones get corrupt metadata for a provider.
    impact: wrong
    searched: true
  process-info-to-all:
    text: The ProcessInfo event of a session that stops is written to every open session.
    impact: wrong
    searched: true
  sorted-flag:
    text: >-
      Only the first of a run of events from one thread has the IsSorted flag, so a live reader such as EventPipeEventSource holds
      the rest back until more come.
    impact: wrong
    links: https://github.com/dotnet/runtime/issues/76704
  pinned-survivors:
    text: >-
      GCHeapStats never counts the survivors of the pinned object heap: TotalPromotedSize4 is 0.
    impact: wrong
    searched: true
  client-sequence-number:
    text: >-
      A GC that a session asks for has ClientSequenceNumber 0 in GCStart, whatever GCSeqNumber the session gave. The argument is
      read only on Windows, from .NET 10 on.
    impact: wrong
    links: https://github.com/dotnet/runtime/issues/102572
  il-map-rejit-id:
    text: Every MethodILToNativeMap event has ReJITID 0, whichever version of the method it describes.
    impact: wrong
    links: https://github.com/dotnet/runtime/issues/70187
  binder-result:
    text: >-
      When an assembly's version is too old, ResolutionAttempted has Result 2, which the manifest and TraceEvent call
      MismatchedAssemblyName. The runtime has results 2 and 3 the other way round.
    note: >-
      The trace in [runtime#91952](https://github.com/dotnet/runtime/issues/91952) shows it.
    impact: wrong
    searched: true
  entry-assembly-while-paused:
    text: While the runtime is suspended at startup, ProcessInfo2 gives an empty entry assembly name.
    impact: wrong
    links: https://github.com/dotnet/runtime/issues/56808
  dump-error-message:
    text: On Windows, the error reply of CreateCoreDump3 has no message.
    impact: wrong
    searched: true
    builds: CoreCLR 10.0.12, under Wine
    run: commands/dump-refused --target dotnet@10.0.12
  processor-numbers:
    text: >-
      On Windows, DOTNET_EventPipeProcNumbers=1 gives processor numbers such as 16933696. The table of processor groups is never
      filled, so they come from uninitialized memory.
    impact: wrong
    searched: true
    builds: CoreCLR 10.0.12, under Wine
    run: config/processor-numbers --target dotnet@10.0.12
  truncated-text:
    text: Text that just fills the runtime's formatting buffer is truncated in events and in the perf map, so a method CleanUp is reported as CleanU.
    note: Windows is not affected.
    impact: wrong
    links: https://github.com/dotnet/runtime/issues/102938
  memory-info-adds-up:
    text: GC.GetGCMemoryInfo adds the generations' sizes to those of an earlier GC, so it disagrees with the events, which are right.
    impact: wrong
  dump-error-zero:
    text: A dump command that fails is answered with the error code 0.
    impact: wrong
    links: https://github.com/dotnet/runtime/issues/54521
  write-keeps-options:
    text: EventSource.Write<T> keeps the level and keywords of an event name's first use, and ignores those of later calls.
    impact: wrong
    links: https://github.com/dotnet/runtime/issues/35393
  narrow-enum:
    text: EventSource.WriteEvent writes four bytes for an enum whose metadata declares one, so the fields after it are misread.
    impact: wrong
    searched: true
  continuation-events:
    text: >-
      TplEventSource's RunningContinuation and RunningContinuationList write eight bytes for each int, so the fields after the first
      are misread.
    impact: wrong
    searched: true
  negative-heap-size:
    text: The counter gc-heap-size, like GC.GetTotalMemory, can be negative while generation 0 holds pinned objects.
    note: It was seen on 10, and reported for 8.
    impact: wrong
    links: ["https://github.com/dotnet/runtime/issues/106712", "https://github.com/dotnet/runtime/pull/130888"]
  listener-level:
    text: An EventListener gets self-describing events above its level if a session has enabled them.
    impact: wrong
    links: https://github.com/dotnet/runtime/issues/31927
  unsubscribed-listener:
    text: >-
      Every EventListener gets an EventSource's self-describing events and counters once anyone has enabled them, although it has
      not enabled that source.
    impact: wrong
    links: https://github.com/dotnet/runtime/issues/116883
  disposed-meter-listener:
    text: A MeterListener that has no MeasurementsCompleted callback still gets measurements after it is disposed.
    impact: wrong
    links: https://github.com/dotnet/runtime/issues/102465
  tags-not-escaped:
    text: Commas and equals signs in a metric's tags are not escaped, so different sets of tags serialize to the same string.
    impact: wrong
    links: https://github.com/dotnet/diagnostics/issues/5935
  pool-instrument-kinds:
    text: >-
      The System.Runtime meter declares the thread pool's thread count and queue length as ObservableCounter, which may only rise,
      although both can fall.
    impact: wrong
    links: https://github.com/dotnet/runtime/issues/126167
  metrics-from-startup:
    text: >-
      A System.Diagnostics.Metrics session that starts with the process gets MultipleSessionsNotSupportedError although it is the
      only one: it is enabled twice.
    impact: wrong
    searched: true
  pinned-object-size:
    text: PinObjectAtGCTime has a wrong ObjectSize, such as 0x18000000 or 0xC0000000 for an array of 1258 bytes.
    impact: wrong
    searched: true
  listener-thread-id:
    text: For a runtime event, an EventListener gets the event's id as its OSThreadId.
    impact: wrong
    searched: true
  no-instrument-id:
    text: >-
      The metrics events have no instrument id, so two instruments with the same meter name, name and unit text cannot be told
      apart.
    impact: wrong
    links: https://github.com/dotnet/diagnostics/issues/4843
  null-tag:
    text: A metric's null tag value and an empty one are two time series, and both serialize to "key=".
    impact: wrong
    searched: true
  counter-interval-culture:
    text: EventCounterIntervalSec is parsed in the current culture. Where the point groups digits, as in German, 0.1 means 1 second.
    impact: wrong
    searched: true
  counter-series-rounds-down:
    text: >-
      An EventCounter's Series is a millisecond short if a float holds EventCounterIntervalSec as a little less: 0.02 gives
      "Interval=19".
    note: By its source, dotnet-monitor drops counters whose Series is not the interval that it asked for. Whole seconds are not affected.
    impact: wrong
    searched: true
  metrics-interval-culture:
    text: >-
      System.Diagnostics.Metrics parses RefreshInterval in the current culture. Where the point groups digits, as in German, 0.1
      means 1 second.
    impact: wrong
    searched: true
  quantiles-culture:
    text: A histogram's quantiles are written in the current culture, as in 0,5=51.
    impact: wrong
    links: https://github.com/dotnet/runtime/issues/98632
  stub-module-id:
    text: The ModuleID of an ILStubGenerated event can be the id of no module.
    impact: wrong
  gc-phase-time:
    text: After a compacting GC, the last phase in GCGlobalHeapHistory can have a time of up to an hour, far longer than the GC took.
    note: It was seen on 7 and 8. The linked change fixed a wrong time of the compact phase, which is probably this.
    impact: wrong
    links: https://github.com/dotnet/runtime/pull/100599
  retired-heaps-counted:
    text: >-
      Under Server GC with DATAS, the GCHeapStats of a no-GC region can have a FinalizationPromotedSize near 0xBAADBAADBAADBAAD,
      the value that fills a heap which is not in use.
    impact: wrong
  finalizer-count:
    text: >-
      The Count of GCFinalizersEnd is not the number of FinalizeObject events. Before .NET 9 it includes objects whose finalizer
      was suppressed after they were queued, and in .NET 9 it leaves out Thread objects.
    impact: wrong
    searched: true
  yield-not-reported:
    text: On NativeAOT, Task.Yield writes no AwaitTaskContinuationScheduled and no TaskWaitContinuationStarted.
    note: "`YieldAwaiter.OutputCorrelationEtwEvent` has a TODO in place of that code."
    impact: loss
  continuation-type-name:
    text: The continuation of a runtime-async method has an empty TypeName in allocation events.
    note: >-
      [runtime#131684](https://github.com/dotnet/runtime/pull/131684) named them in heap snapshots.
    impact: wrong
    searched: true
  process-environment:
    text: >-
      The ProcessEnvironment command does not show changes made with Environment.SetEnvironmentVariable: it sends the native
      environment, and they go to a managed copy.
    impact: wrong
    links: https://github.com/dotnet/runtime/issues/51019
  user-events-native-metadata:
    text: >-
      The first instance of a native runtime event on a user_events tracepoint has metadata, which the protocol document says it
      never has.
    impact: wrong
    searched: true
  inline-sampling-rate:
    text: With a sampling interval of 40 ms, a busy loop is sampled about every 3 ms, although the trace header says 40.
    impact: wrong
    searched: true
  catching-method-leaves-twice:
    text: The method that catches an exception gets the Mono profiler's MethodExceptionLeave event, and later its MethodLeave too.
    impact: wrong
    searched: true
  class-module-id:
    text: >-
      The Mono profiler's ClassLoading event for a type definition is written before the class has its module, so its ModuleID is
      0.
    impact: wrong
    searched: true
  module-assembly-id:
    text: ModuleLoad is written before the assembly exists, so its AssemblyID is 0.
    impact: wrong
    searched: true
  exception-address-stack:
    text: ExceptionThrown's ExceptionEIP is the address of a variable on the C stack.
    impact: wrong
    searched: true
  catch-address-zero:
    text: ExceptionCatchStart's EntryEIP is always 0.
    impact: wrong
    searched: true
  no-entry-assembly:
    text: The ProcessInfo2 command gives an empty entry assembly name.
    note: ProcessInfo knows neither the OS nor the CPU either.
    impact: wrong
    searched: true
  minor-version:
    text: In the runtime information events, VMMinorVersion holds the major version.
    impact: wrong
    searched: true
  null-variable-value-empty:
    text: The SetEnvironmentVariable command with a null value makes the variable empty, instead of removing it.
    impact: wrong
    searched: true
  sigterm:
    text: >-
      The runtime does not handle SIGTERM by default, so the process ends at once: its traces are unfinished, and its diagnostics
      socket stays behind.
    nature: by-design
    links: https://github.com/dotnet/runtime/issues/115494
  command-line-while-paused:
    text: While the runtime is suspended at startup, ProcessInfo gives only the host's path as the command line.
    note: The runtime's own test asserts this.
    nature: by-design
    links: ["https://github.com/dotnet/runtime/issues/59439", "https://github.com/dotnet/runtime/issues/63382"]
  shared-counter-interval:
    text: >-
      An EventSource has one timer for its EventCounters, so every session gets them at the shortest interval that any has asked
      for.
    note: The maintainers chose this.
    nature: by-design
    links: ["https://github.com/dotnet/runtime/issues/80251", "https://github.com/dotnet/coreclr/issues/25262"]
  object-parameter-name:
    text: In a self-describing event's metadata, an object parameter lacks its name.
    nature: by-design
    searched: true
  object-array-fields:
    text: A self-describing event with an array of objects has no fields in its metadata.
    nature: by-design
    searched: true
  allocation-ticks-replaced:
    text: While any session has AllocationSampled events enabled, no session gets GCAllocationTick events.
    nature: by-design
    links: https://github.com/dotnet/runtime/pull/100356
  no-sampling-rate:
    text: DOTNET_EventPipeThreadSamplingRate does not exist yet, so the sampling interval is always 1 ms.
    nature: by-design
    links: https://github.com/dotnet/runtime/pull/128843
  no-ipc-mapping:
    text: The process does not yet map dotnet_ipc_created, by which dotnet-trace collect-linux learns that its diagnostics port listens.
    nature: by-design
    links: https://github.com/dotnet/runtime/pull/123779
  perf-map-both-files:
    text: DOTNET_PerfMapEnabled cannot choose between the perf map and the jitdump yet.
    nature: by-design
    links: https://github.com/dotnet/runtime/pull/82142
  no-stacks:
    text: Events have no stacks yet.
    nature: by-design
  no-allocation-or-contention-events:
    text: The runtime does not write allocation or contention events yet.
    note: The report is about the allocations.
    nature: by-design
    links: https://github.com/dotnet/runtime/issues/103198
  no-heap-snapshots:
    text: >-
      The runtime does not take heap snapshots yet: their keywords cause no GC and no events.
    nature: by-design
  embedded-nul:
    text: >-
      A string with a NUL inside is written whole, and a reader takes the NUL for its end, so the fields after it are misread.
      EventSource's documentation warns of it.
    nature: by-design
    links: https://github.com/dotnet/runtime/issues/52025
  browser-runtime-path:
    text: In a browser the runtime is not a file, so RuntimeDllPath is empty.
    nature: by-design
  browser-activity-checksum:
    text: In a browser, an activity id's checksum is made with process id 42, and the trace header has another.
    nature: by-design
  process-info-dropped:
    text: A session loses its ProcessInfo event if its buffers are full when it stops, even in blocking mode.
    impact: loss
    searched: true
    builds: CoreCLR 11
  activity-tracker-race:
    text: If the first traced assembly loads of a process are on several threads at once, one can end without its activity id.
    note: It was seen once, in about 1,000 generated scenarios. `ActivityTracker.Enable` takes no lock, which is the likely cause.
    impact: loss
    searched: true
    builds: CoreCLR 11
  byte-array-fields:
    text: A manifest-based event with a byte[] parameter has no fields in its metadata, so readers cannot decode it.
    impact: wrong
    links: https://github.com/dotnet/runtime/issues/82423
    builds: all
  startup-profiler-race:
    text: >-
      The StartupProfiler command is refused with INVALIDARG if it comes after a suspending port has connected, but before the
      runtime has paused.
    impact: wrong
    searched: true
    builds: CoreCLR 10, 11
  first-background-gc:
    text: The first background GC of a process runs as a blocking one in about half the runs, although its GCStart says BackgroundGC.
    impact: wrong
    searched: true
    builds: CoreCLR 8, 10; NativeAOT 10
  samples-external-under-load:
    text: On a busy machine, up to 61% of the samples of a thread that spins in managed code are External.
    note: Builds that do better have the capability `sampler.steady-type`.
    impact: wrong
    searched: true
    builds: CoreCLR 8
  native-path-junk:
    text: In the rundown, ModuleNativePath often ends with one or two stray characters.
    note: >-
      `run --keep rundown/native-image` and `dump` show it.
    impact: wrong
    searched: true
    builds: NativeAOT 10
