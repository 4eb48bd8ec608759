# CoreCLR's defects that break a semantic invariant, in whichever case shows them. Those of the
# libraries are in known-library-failures.yaml.
format: 2
failures:
  - scenario: "*"
    checks:
      semantic.snapshot-types:
        values: {event: [GCBulkNode, GCBulkRootStaticVar], field: TypeID, least: {min: 4096}, most: {max: 0xffffffffffff}}
    finding: snapshot-type-names
  - scenario: "*"
    versions: "<7"
    checks:
      semantic.map-versions: {values: {event: [MethodILToNativeMap, MethodDCEnd, MethodDCEndVerbose], field: ReJITID}}
    finding: il-map-rejit-id
  - scenario: "*"
    versions: "<7"
    checks:
      semantic.module-references: {values: {event: ILStubGenerated, field: ModuleID, least: {min: 4096}}}
    finding: stub-module-id
  - scenario: "*"
    versions: "<9"
    checks:
      semantic.gc-times: {values: {event: GCGlobalHeapHistory, field: Time}}
    finding: gc-phase-time
  - scenario: "*"
    versions: ">=11"
    checks:
      semantic.allocation-values: {values: {event: [GCAllocationTick, AllocationSampled], field: TypeName, value: ""}}
    finding: continuation-type-name
  - scenario: "*"
    versions: "<10"
    checks:
      semantic.finalizer-count: {values: {event: GCFinalizersEnd, field: Count}}
    finding: finalizer-count
