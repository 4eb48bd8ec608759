title: Mono's heap dump keywords cause one GC that lists roots, moves, objects and their classes
subjects: [gc, heap-snapshot]
rules: [MONO-13]
requires: [events.mono-profiler.heap]
env: {MONO_DIAGNOSTICS: --diagnostic-mono-profiler=enable}
session: {via: step, providers: ["Microsoft-DotNETRuntimeMonoProfiler:gc+gcheapdump+gcmoves+gcheapcollect+gcresize+gcroot+gcheapdumpvtableclassreference:5:heapcollect=ondemand"]}
steps:
  # Keeps a linked list of that many `Node` objects alive, in the static field `retained`.
  - retain: {count: 500}
  - start: main
  - wait: 20
    repeat: 500
    until: {of: GCHeapDumpStop, count: 1}
expect:
  - order:
      mode: phases
      events: [GCHeapDumpStart, {of: [GCMoves, GCRoots]}, GCResize, GCHeapDumpObjectReference, GCHeapDumpVTableClassReference, GCHeapDumpStop]
  - values: {of: GCHeapDumpStart, field: HeapCollectParam, are: [ondemand]}
  - name: moves
    fields: {of: GCMoves, are: {Count: {min: 1}, Values.0.ObjectID: {not: 0}, Values.0.AddressID: {not: 0}}}
  - name: roots
    appears: {of: GCRoots, field: Values.0.ObjectID, in: {of: GCHeapDumpObjectReference, field: ObjectID}}
  - name: size
    fields: {of: GCResize, are: {$size: 8, NewSize: {min: 65536}}}
  - name: references
    appears:
      of: GCHeapDumpObjectReference
      where: {Count: {min: 1}}
      field: Values.0.ObjectID
      in: {of: GCHeapDumpObjectReference, field: ObjectID}
  - name: classes
    appears: {of: GCHeapDumpObjectReference, field: VTableID, in: {of: GCHeapDumpVTableClassReference}}
  - name: node-class
    count: {of: GCHeapDumpVTableClassReference, where: {ClassName: EpConform.Agent.Node}, equals: 1}
  - name: no-stacks
    fields: {of: "Microsoft-DotNETRuntimeMonoProfiler/*", are: {$level: 4, $frames: 0}}
