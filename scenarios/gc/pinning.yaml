title: A GC writes PinObjectAtGCTime for each object that a handle pins
rules: [GC-3]
requires: [events.gc.detail]
session: {providers: ["Microsoft-Windows-DotNETRuntime:gc:5"]}
steps:
  - {code: {file: pinning.cs, method: CollectWhilePinned, args: [1234]}, as: pin}
expect:
  - fields:
      of: PinObjectAtGCTime
      where: {ObjectID: "${pin.address}"}
      # The array's 1234 bytes, and up to 32 for its header and padding.
      are: {ObjectSize: {min: 1234, max: 1266}}
  - name: type-name
    when: [events.type-names]
    fields: {of: PinObjectAtGCTime, where: {ObjectID: "${pin.address}"}, are: {TypeName: "System.Byte[]"}}
  - name: counted
    fields: {of: GCHeapStats, are: {PinnedObjectCount: {min: 1}}}
