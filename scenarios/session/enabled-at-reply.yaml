title: Every provider is enabled by the time CollectTracing replies
rules: [SESSION-9, IPC-5]
sessions:
  main:
    via: step
    # Whichever of the two is told first takes its time, and so keeps the other waiting.
    providers:
      - {name: EpConform-Agent, arguments: pause-ms=1000}
      - {name: EpConform-Late, arguments: pause-ms=1000}
    markers: false
    barrier: false
steps:
  - emit
  - emit: {provider: late}
  - start: main
  - emit
  - emit: {provider: late}
  - stop: main
expect:
  - count: {of: [EpConform-Agent/Tick, EpConform-Late/Tick], equals: 2}
    rule: IPC-5
