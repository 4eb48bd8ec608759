format: 2
title: A listener may enable the runtime's events while another thread starts the first task
subjects: [eventsource, eventlistener]
rules: [LIFECYCLE-1]
requires: [libraries, threads]
steps:
  - {code: {file: deadlocks.cs, method: ListenDuringFirstTask}, as: listen, reply: {result: done}}
  - exit: {how: sigkill}
exit: killed
