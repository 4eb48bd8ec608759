title: Events carry their thread's activity id, and WriteEventWithRelatedActivityId adds a related id
subjects: [activities, eventsource]
rules: [PAYLOAD-10]
session:
  via: [ipc, user-events]
  providers: [EpConform-Payload]
anchors:
  - &first 01020304-0506-0708-090a-0b0c0d0e0f10
  - &second f1f2f3f4-f5f6-f7f8-f9fa-fbfcfdfeff00
steps:
  - write: {event: Empty}
  - set-activity: {id: *first}
  - write: {event: Empty}
  - write: {event: Transfer, related: *second}
  - write: {event: Empty}
  - activity: {depth: 0, threads: 1}
    when: [threads]
  - set-activity: {id: 00000000-0000-0000-0000-000000000000}
  - write: {event: Empty}
expect:
  - name: activity
    values: {of: EpConform-Payload/*, thread: agent, field: $activity, are: [none, *first, *first, *first, none]}
  - name: related
    values: {of: EpConform-Payload/*, thread: agent, field: $related, are: [none, none, *second, none, none]}
  - name: other-thread
    when: [threads]
    values: {of: EpConform-Payload/*, thread: other, field: $activity, are: [none]}
