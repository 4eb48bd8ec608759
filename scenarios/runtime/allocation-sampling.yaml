title: One allocated byte in 102,400 is sampled
subjects: [allocations, gc]
rules: [RUNTIME-5]
requires: [events.allocation-sampling]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:allocationsampling:4"]
steps:
  - allocate: {count: 60000, bytes: 1000}
anchors:
  # With its header, which is smaller on a 32-bit CPU.
  - &size [1012, 1024]
expect:
  # The mean is 597 and the deviation 24. These bounds are six deviations wide on each side.
  - count: {of: AllocationSampled, where: {ObjectSize: *size}, min: 450, max: 744}
  - fields:
      of: AllocationSampled
      where: {ObjectSize: *size}
      are: {AllocationKind: Small, SampledByteOffset: {min: 0, max: 1023}}
  - name: type-name
    when: [events.type-names]
    share: {of: AllocationSampled, where: {ObjectSize: *size}, having: {TypeName: "System.Byte[]"}, min: 0.99, max: 1}
