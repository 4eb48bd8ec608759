title: A GCHandle writes SetGCHandle with its kind and its object, and DestroyGCHandle when it is freed
rules: [GC-2]
requires: [events.gc.detail]
# Only the steps may cause a GC, so generation 0 gets 64 MB.
env: {DOTNET_GCgen0size: "4000000"}
session: {providers: ["Microsoft-Windows-DotNETRuntime:gchandle:4"]}
anchors:
  - &allocated {of: SetGCHandle, thread: agent}
steps:
  - {code: {file: handles.cs, method: AllocateAndFree, args: [Weak]}, as: short}
  - {code: {file: handles.cs, method: AllocateAndFree, args: [WeakTrackResurrection]}, as: long}
  - {code: {file: handles.cs, method: AllocateAndFree, args: [Normal]}, as: strong}
  - {code: {file: handles.cs, method: AllocateAndFree, args: [Pinned]}, as: pinned}
expect:
  - name: kinds
    values:
      <<: *allocated
      where: {ObjectID: ["${short.target}", "${long.target}", "${strong.target}", "${pinned.target}"]}
      field: Kind
      are: [WeakShort, WeakLong, Strong, Pinned]
  - name: id
    values: {<<: *allocated, where: {ObjectID: "${pinned.target}"}, field: HandleID, are: ["${pinned.id}"]}
  - name: freed
    order:
      during: pinned
      events:
        - {of: SetGCHandle, where: {HandleID: "${pinned.id}"}}
        - {of: DestroyGCHandle, where: {HandleID: "${pinned.id}"}}
