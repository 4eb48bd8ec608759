format: 2
title: An EventListener may enable the runtime's events while another thread starts the process's first Task
subjects: [eventsource, eventlistener]
rules: [LIFECYCLE-1]
requires: [libraries, threads]
steps:
  - {code: {file: deadlocks.cs, method: ListenDuringFirstTask}, as: listen, reply: {result: done}}
  # A process that has deadlocked could not exit normally.
  - exit: {how: sigkill}
exit: killed
