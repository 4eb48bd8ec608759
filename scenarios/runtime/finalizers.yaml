title: Finalizers run on the finalizer thread, between GCFinalizersBegin and a GCFinalizersEnd that counts them
subjects: [gc]
rules: [RUNTIME-3]
requires: [events.gc]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:gc:${level}"]
steps:
  # Starting up leaves objects to finalize, some of which keep others alive.
  - finalize: {count: 0}
    repeat: 3
  - finalize: {count: 50}
    as: fifty
    reply: {finalized: 50}
expect:
  # The finalizer thread may also wake to find nothing to do. Each shared ArrayPool that has been
  # used adds a Gen2GcCallback, which is finalized again after every full GC.
  - name: counted
    count: {of: GCFinalizersEnd, during: fifty, sum: Count, min: 50, max: 54}
  - absent: {of: [GCFinalizersBegin, GCFinalizersEnd], thread: agent}
  - order: {events: [GCFinalizersBegin, GCFinalizersEnd], during: trace, per: thread, mode: cycle}
cases:
  informational:
    with: {level: 4}
    expect:
      - name: objects
        absent: {of: FinalizeObject}
  verbose:
    requires: [events.type-names]
    with: {level: 5}
    expect:
      - name: objects
        count: {of: FinalizeObject, during: fifty, distinct: ObjectID, min: 50, max: 54}
      - name: each-counted
        count: {of: GCFinalizersEnd, during: fifty, sum: Count, same-as: FinalizeObject}
      - name: types
        count: {of: FinalizeObject, during: fifty, distinct: TypeID, min: 1, max: 2}
