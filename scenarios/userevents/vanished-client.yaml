format: 2
title: A user_events session ends when its client goes, though no event is written
subjects: [session]
rules: [USEREVENTS-12, USEREVENTS-9]
session: {via: step, output: user-events, vanishes: "${early}", markers: false, providers: [EpConform-UserEvents, EpConform-Agent]}
anchors:
  - &closed {wait: 10, repeat: 1000, until: {of: EpConform-UserEvents/Close, count: 1, required: true}}
  - &disabled {callbacks: {}, eventually: 10000, reply: {enabled: false}}
steps:
  - start: main
expect:
  - {name: unregistered, count: {of: EpConform-UserEvents/Unregister, where: {Error: 0}, same-as: {of: EpConform-UserEvents/Register, where: {Error: 0}}}}
cases:
  after-the-reply: {with: {early: false}, steps: [{abandon: main}, *closed, *disabled]}
  before-the-reply: {with: {early: true}, steps: [*closed, *disabled]}
