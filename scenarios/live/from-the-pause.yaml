title: A session that began during the startup pause streams once the runtime has resumed
subjects: [session, startup]
rules: [LIVE-1]
session: {via: suspended, providers: [EpConform-Agent], markers: false}
steps:
  - emit: {count: 3}
  - {wait: 5, repeat: 2000, until: {of: EpConform-Agent/Tick, count: 3, required: true}}
