format: 2
title: A library's EventSource can be enabled, and a listener gets the strings that each of its events is given
subjects: [eventsource]
rules: [LIFECYCLE-13]
requires: [libraries, threads, events.binder, events.coreclr]
# Two examples; `epconform explore --matrix framework-sources` has the other sources.
# The arguments are an assembly, the length of each string, and how often to write each event.
steps:
  - {code: {file: framework-sources.cs, method: WriteAll, args: "${arguments}"}, as: faults, reply: {result: none}}
cases:
  transactions: {with: {arguments: [System.Transactions.Local, 5, 1]}}
  # Reading one long string starts a GC before the next is read, and HeapVerify overwrites what a GC has moved.
  http-during-gcs:
    env: {DOTNET_GCgen0size: "10000", DOTNET_HeapVerify: "1"}
    with: {arguments: [System.Net.Http, 2000, 60]}
