title: A session that stops adds no ProcessInfo event to the traces of the others
rules: [SESSION-17]
sessions:
  long: {providers: [EpConform-Agent], markers: false}
  brief: {via: step, providers: [EpConform-Agent], markers: false}
steps:
  - start: brief
  - stop: brief
expect:
  - {name: bystander, count: {session: long, of: ProcessInfo, equals: 1}}
  - {name: own, count: {session: brief, of: ProcessInfo, equals: 1}}
