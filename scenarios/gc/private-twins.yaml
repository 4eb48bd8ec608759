title: The handle and finalizer events of Microsoft-Windows-DotNETRuntimePrivate agree with the public ones
rules: [GC-17]
requires: [events.private]
session: {providers: ["Microsoft-Windows-DotNETRuntimePrivate:gc+gchandle:5", "Microsoft-Windows-DotNETRuntime:gc+gchandle:5"]}
steps:
  - {code: {file: handles.cs, method: AllocateAndFree, args: [Pinned]}, as: handle}
  - finalize: {count: 3}
expect:
  - name: set
    values: {of: PrvSetGCHandle, during: handle, where: {ObjectID: "${handle.target}"}, field: HandleID, are: ["${handle.id}"]}
  - name: destroyed
    count: {of: PrvDestroyGCHandle, during: handle, where: {HandleID: "${handle.id}"}, equals: 1}
  - name: finalized
    count: {of: PrvFinalizeObject, where: {TypeName: EpConform.Agent.Finalizable}, equals: 3}
  - name: same-objects
    appears: {of: PrvFinalizeObject, where: {TypeName: EpConform.Agent.Finalizable}, field: [TypeID, ObjectID], in: {of: FinalizeObject}}
