title: SetCurrentThreadActivityId returns the previous id, and affects no other thread
subjects: [activities]
rules: [ACTIVITY-4]
requires: [libraries, threads]
session: {providers: [EpConform-Activities]}
anchors:
  - &none 00000000-0000-0000-0000-000000000000
  - &first 01020304-0506-0708-090a-0b0c0d0e0f10
  - &second 11121314-1516-1718-191a-1b1c1d1e1f20
steps:
  - {code: {file: activities.cs, method: SetThreadActivityId, args: [*first]}, as: first, reply: {before: *none, now: *first, elsewhere: *none}}
  - {code: {file: activities.cs, method: SetThreadActivityId, args: [*second]}, as: second, reply: {before: *first, now: *second}}
  - {code: {file: activities.cs, method: SetThreadActivityId, args: [*none]}, as: cleared, reply: {before: *second, now: *none}}
expect:
  - values: {of: EpConform-Activities/Note, field: $activity, are: [*first, *second, none]}
