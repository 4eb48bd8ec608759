title: The System.Runtime counters match the program's work
rules: [COUNTER-8]
requires: [libraries, threads]
# 0x14C08 is the default threshold of the large object heap, 85,000 bytes. It is set in case the target has another.
env: {DOTNET_GCLOHThreshold: "14C08"}
session: {providers: [{name: System.Runtime, keywords: 0x0, level: 4, arguments: EventCounterIntervalSec=5e-2}, &clock {name: EpConform-Counters, arguments: EventCounterIntervalSec=5e-2}]}
anchors:
  - &counters {of: System.Runtime/EventCounters}
steps:
  # AwaitRounds waits for the next poll of the counters, and then for that many more.
  - code: {file: counters.cs, method: AwaitRounds, args: [1]}
  # 7 exceptions, an array of 8 MB, 3 full GCs, 2 timers and 5 work items.
  - code: {file: runtime.cs, method: Work}
  - {code: {file: counters.cs, method: AwaitRounds, args: [2]}, as: idle}
expect:
  - name: names
    count:
      <<: *counters
      where:
        Payload.Name: [cpu-usage, working-set, gc-heap-size, gen-0-gc-count, gen-1-gc-count, gen-2-gc-count, threadpool-thread-count,
                       monitor-lock-contention-count, threadpool-queue-length, threadpool-completed-items-count, alloc-rate,
                       active-timer-count, gc-fragmentation, gc-committed, exception-count, time-in-gc, gen-0-size, gen-1-size,
                       gen-2-size, loh-size, poh-size, assembly-count, il-bytes-jitted, methods-jitted-count, time-in-jit]
      distinct: Payload.Name
      equals: 25
  - name: exceptions
    count: {<<: *counters, where: {Payload.Name: exception-count}, sum: Payload.Increment, equals: 7}
  - name: collections
    count: {<<: *counters, where: {Payload.Name: gen-2-gc-count}, sum: Payload.Increment, min: 3, max: 5}
  - name: allocated
    count: {<<: *counters, where: {Payload.Name: alloc-rate}, sum: Payload.Increment, min: 8000000, max: 16000000}
  - name: work-items
    count: {<<: *counters, where: {Payload.Name: threadpool-completed-items-count}, sum: Payload.Increment, equals: 5}
  - name: large-objects
    count: {<<: *counters, during: idle, where: {Payload.Name: loh-size, Payload.Mean: {min: 8000000, max: 9000000}}, min: 1}
  - name: timers
    count: {<<: *counters, during: idle, where: {Payload.Name: active-timer-count, Payload.Mean: 2}, min: 1}
  - name: percentages
    fields: {<<: *counters, where: {Payload.Name: [time-in-gc, gc-fragmentation]}, are: {Payload.Mean: {min: 0, max: 100}}}
  # What dotnet-counters shows beside a value, for a counter of each kind and unit.
  - name: labels
    witness:
      <<: *counters
      facts: Counter
      by: Payload.Name
      unmatched: events
      text: |
        Counter: {Payload.Name: cpu-usage, Payload.DisplayName: CPU Usage, Payload.DisplayUnits: "%", Payload.Series: Interval=50}
        Counter: {Payload.Name: working-set, Payload.DisplayName: Working Set, Payload.DisplayUnits: MB}
        Counter: {Payload.Name: gen-0-gc-count, Payload.DisplayName: Gen 0 GC Count, Payload.DisplayRateTimeScale: "00:01:00"}
        Counter: {Payload.Name: alloc-rate, Payload.DisplayName: Allocation Rate, Payload.DisplayRateTimeScale: "00:00:01", Payload.DisplayUnits: B}
