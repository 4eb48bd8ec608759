title: GC.AddMemoryPressure and GC.RemoveMemoryPressure each write an event with the size
rules: [GC-1]
requires: [events.gc.pressure]
session: {providers: ["Microsoft-Windows-DotNETRuntime:gc:5"]}
steps:
  - code: {file: memory-pressure.cs, method: AddAndRemove, args: [123457]}
expect:
  - order:
      thread: agent
      events:
        - {of: IncreaseMemoryPressure, where: {BytesAllocated: 123457}}
        - {of: DecreaseMemoryPressure, where: {BytesFreed: 123457}}
