title: The System.Runtime meter has instruments of the documented kinds, whose values match the program's work
rules: [METRIC-11]
requires: [libraries.metrics.runtime, threads]
# 0x14C08 is the default threshold of the large object heap, 85,000 bytes. It is set in case the target has another.
env: {DOTNET_GCLOHThreshold: "14C08"}
session:
  providers: [{name: System.Diagnostics.Metrics, keywords: TimeSeriesValues, arguments: "SessionId=one;Metrics=EpConform.Metrics,System.Runtime;RefreshInterval=1e-1"}]
anchors:
  - &begin {of: System.Diagnostics.Metrics/BeginInstrumentReporting, during: trace}
  - &rates {of: System.Diagnostics.Metrics/CounterRateValuePublished}
  - &up-down {of: System.Diagnostics.Metrics/UpDownCounterRateValuePublished, during: idle}
steps:
  - code: {file: meters.cs, method: Create}
  # 7 exceptions, an array of 8 MB, 3 full GCs and 2 timers.
  - code: {file: ../counters/runtime.cs, method: Work}
  # AwaitCollections waits for the next collection of metrics, and then for that many more.
  - {code: {file: meters.cs, method: AwaitCollections, args: [2]}, as: idle}
expect:
  - name: rising
    count:
      <<: *begin
      where:
        instrumentType: ["ObservableCounter`1", "Counter`1"]
        instrumentName: [dotnet.gc.collections, dotnet.gc.heap.total_allocated, dotnet.gc.pause.time, dotnet.jit.compiled_il.size,
                         dotnet.jit.compiled_methods, dotnet.jit.compilation.time, dotnet.monitor.lock_contentions,
                         dotnet.thread_pool.work_item.count, dotnet.exceptions, dotnet.process.cpu.time]
      distinct: instrumentName
      equals: 10
  - name: rising-and-falling
    count:
      <<: *begin
      where:
        instrumentType: "ObservableUpDownCounter`1"
        instrumentName: [dotnet.process.memory.working_set, dotnet.gc.last_collection.memory.committed_size,
                         dotnet.gc.last_collection.heap.size, dotnet.gc.last_collection.heap.fragmentation.size,
                         dotnet.timer.count, dotnet.assembly.count, dotnet.process.cpu.count]
      distinct: instrumentName
      equals: 7
  - name: pool-kinds
    fields:
      <<: *begin
      where: {instrumentName: [dotnet.thread_pool.thread.count, dotnet.thread_pool.queue.length]}
      are: {instrumentType: "ObservableUpDownCounter`1"}
  - name: exceptions
    count: {<<: *rates, during: idle, where: {instrumentName: dotnet.exceptions, tags: error.type=FormatException, value: "7"}, min: 1}
  - name: collections
    count: {<<: *rates, during: idle, where: {instrumentName: dotnet.gc.collections, tags: gc.heap.generation=gen2, value: {matches: "[3-5]"}}, min: 1}
  - name: large-objects
    count: {<<: *up-down, where: {instrumentName: dotnet.gc.last_collection.heap.size, tags: gc.heap.generation=loh, value: {matches: "8[0-9]{6}"}}, min: 1}
  - name: timers
    count: {<<: *up-down, where: {instrumentName: dotnet.timer.count, value: "2"}, min: 1}
