format: 2
title: Four threads may create and dispose EventListeners on the runtime provider at once
subjects: [eventsource, eventlistener]
rules: [LIFECYCLE-1]
requires: [libraries, threads]
steps:
  - {code: {file: deadlocks.cs, method: ListenOnFourThreads}, as: listen, reply: {result: done}}
  # A process that has deadlocked could not exit normally.
  - exit: {how: sigkill}
exit: killed
