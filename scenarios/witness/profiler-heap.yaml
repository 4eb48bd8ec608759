format: 2
title: A heap snapshot has the objects, references and types that the profiler API walks
subjects: [gc, heap-snapshot]
rules: [WITNESS-1]
requires: [profiler.native, events.gc.detail]
# The snapshot must be the only GC, so generation 0 gets 64 MB.
env:
  CORECLR_ENABLE_PROFILING: "1"
  CORECLR_PROFILER: "{04030201-0605-0807-090a-0b0c0d0e0f11}"
  CORECLR_PROFILER_PATH: "${lib}/profiler.so"
  # What the test profiler records in profiler.facts.
  EPCONFORM_WATCH: gc types
  DOTNET_GCgen0size: "4000000"
session:
  via: step
  providers: ["Microsoft-Windows-DotNETRuntime:gc+type+gcheapdump+managedheapcollect+gcheapandtypenames:5"]
anchors:
  # On .NET 6 and 8 a second GC follows, which only the profiler sees.
  - &profiler {file: "${dir}/profiler.facts", items: Values, unmatched: facts}
steps:
  # Keeps a linked list of that many `Node` objects alive, in the static field `retained`.
  - retain: {count: 100}
  - start: main
# A `witness` check compares events with `facts`: values that were recorded without the trace, one per line.
# `by` pairs an event with its fact, and `unmatched` names the side that may have extra entries.
expect:
  - {name: objects, witness: {<<: *profiler, of: GCBulkNode, facts: Object, by: Address}}
  - {name: references, witness: {<<: *profiler, of: GCBulkEdge, facts: Reference}}
  # The profiler is not told of array types.
  - {name: types, witness: {<<: *profiler, of: BulkType, facts: Type, by: TypeID, unmatched: both}}
