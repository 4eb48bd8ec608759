title: With both allocation sampling keywords every allocation is reported, and with one only a sample
subjects: [allocations]
rules: [GC-12]
requires: [events.gc.object-sampling]
# The runtime chooses its allocation helpers at startup.
session: {via: startup, providers: ["Microsoft-Windows-DotNETRuntime:${keywords}:5"]}
anchors:
  # A Small has 24 bytes, or 16 on a 32-bit CPU.
  - &single {where: {TypeID: "${type.result}", ObjectCountForTypeSample: 1}, are: {TotalSizeForTypeSample: [16, 24]}}
steps:
  - {code: {file: sampled-allocation.cs, method: TypeHandleOfSmall}, as: type}
  - code: {file: sampled-allocation.cs, method: AllocateSmall, args: [2000]}
expect:
  - name: described
    count: {of: BulkType, where: {Values.0.TypeID: "${type.result}", Values.0.Name: Small}, equals: 1}
cases:
  both:
    with: {keywords: type+gcsampledobjectallocationhigh+gcheapandtypenames+gcsampledobjectallocationlow}
    expect:
      - count: {of: GCSampledObjectAllocationHigh, where: {TypeID: "${type.result}", ObjectCountForTypeSample: 1}, equals: 2000}
      - {name: size, fields: {of: GCSampledObjectAllocationHigh, <<: *single}}
  low:
    with: {keywords: type+gcheapandtypenames+gcsampledobjectallocationlow}
    expect:
      # The last sample has not been written, and stands for at most 1000 objects.
      - count: {of: GCSampledObjectAllocationLow, where: {TypeID: "${type.result}"}, sum: ObjectCountForTypeSample, min: 1, max: 2000}
      - {name: size, fields: {of: GCSampledObjectAllocationLow, <<: *single}}
