format: 2
title: Four threads may create and dispose listeners to the runtime at once
subjects: [eventsource, eventlistener]
rules: [LIFECYCLE-1]
requires: [libraries, threads]
steps:
  - {code: {file: deadlocks.cs, method: ListenOnFourThreads}, as: listen, reply: {result: done}}
  - exit: {how: sigkill}
exit: killed
