# CoreCLR's defects that break a semantic invariant, in whichever case shows them. Those of the
# libraries are in known-library-failures.yaml.
format: 2
failures:
  - scenario: "*"
    checks:
      semantic.snapshot-types:
        values: {event: [GCBulkNode, GCBulkRootStaticVar], field: TypeID, least: {min: 4096}, most: {max: 0xffffffffffff}}
    reason: While another session has the runtime's provider on, a type that one heap snapshot named is not named again.
    nature: defect
    link: https://github.com/dotnet/diagnostics/issues/5116
  - scenario: "*"
    versions: "<7"
    checks:
      semantic.map-versions: {values: {event: [MethodILToNativeMap, MethodDCEnd, MethodDCEndVerbose], field: ReJITID}}
    reason: Every IL map has ReJITID 0, whichever version of the method it describes.
    nature: defect
    link: https://github.com/dotnet/runtime/issues/70187
  - scenario: "*"
    versions: "<7"
    checks:
      semantic.module-references: {values: {event: ILStubGenerated, field: ModuleID, least: {min: 4096}}}
    reason: The ModuleID of an ILStubGenerated event is not the id of any module.
    nature: defect
  - scenario: "*"
    versions: "<9"
    checks:
      semantic.gc-times: {values: {event: GCGlobalHeapHistory, field: Time}}
    reason: After a compacting GC, the last phase in GCGlobalHeapHistory can have a time of up to an hour, far longer than the GC took.
    nature: defect
  - scenario: "*"
    versions: ">=11"
    checks:
      semantic.allocation-forms: {values: {event: [GCAllocationTick, AllocationSampled], field: TypeName, value: ""}}
    reason: The continuation of a runtime-async method has an empty TypeName in allocation events.
    nature: defect
