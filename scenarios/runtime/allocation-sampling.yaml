title: AllocationSampled is written for one allocated byte in 102,400, on average
subjects: [allocations, gc]
rules: [RUNTIME-5]
requires: [events.allocation-sampling]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:allocationsampling:4"]
steps:
  - allocate: {count: 60000, bytes: 1000}
  - {allocate: {count: 10, bytes: 2000000}, as: large}
anchors:
  # The array's size with its header, which is smaller on a 32-bit CPU.
  - &size [1012, 1024]
expect:
  # The mean is 597 and the standard deviation 24. These bounds are six standard deviations from the mean.
  - count: {of: AllocationSampled, where: {ObjectSize: *size}, min: 450, max: 744}
  - fields:
      of: AllocationSampled
      where: {ObjectSize: *size}
      are: {AllocationKind: Small}
  - name: type-name
    when: [events.type-names]
    share: {of: AllocationSampled, where: {ObjectSize: *size}, having: {TypeName: "System.Byte[]"}, min: 0.99, max: 1}
  - name: large
    fields: {of: AllocationSampled, during: large, where: {ObjectSize: {min: 2000000}}, are: {AllocationKind: Large}}
