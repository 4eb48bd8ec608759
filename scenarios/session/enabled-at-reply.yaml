title: Every provider is enabled by the time CollectTracing replies
rules: [SESSION-9, IPC-5]
sessions:
  main:
    via: step
    # With pause-ms, OnEventCommand sleeps, so whichever provider is enabled first delays the other.
    providers:
      - {name: EpConform-Agent, arguments: pause-ms=1000}
      - {name: EpConform-Late, arguments: pause-ms=1000}
    markers: false
    # By default the harness would send one more request, to wait until the providers are enabled.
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
