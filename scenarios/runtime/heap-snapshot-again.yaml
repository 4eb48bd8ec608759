title: A second heap snapshot names its types as the first did, whatever other session is open
subjects: [gc, heap-snapshot]
rules: [RUNTIME-18]
requires: [events.gc, events.type-names]
sessions:
  first: &snapshot {via: step, providers: ["Microsoft-Windows-DotNETRuntime:gc+type+gcheapdump+managedheapcollect+gcheapandtypenames:5"]}
  second: *snapshot
  watcher: {via: step, providers: ["Microsoft-Windows-DotNETRuntime:gc:4"]}
anchors:
  # The payload holds "Agent.Node", in UTF-16.
  - &named {of: BulkType, where: {$payload: {contains: 4100670065006e0074002e004e006f00640065000000}}}
cases:
  alone:
    # Keeps a linked list of that many `Node` objects alive, in the static field `retained`.
    steps: [{start: watcher}, {stop: watcher}, &retain {retain: {count: 10}}, {start: first}, {stop: first}, {start: second}]
  watched:
    steps: [{start: watcher}, *retain, {start: first}, {stop: first}, {start: second}]
expect:
  - name: first
    count: {<<: *named, session: first}
  - name: second
    count: {<<: *named, session: second}
