title: A blocking wait writes WaitHandleWaitStart and WaitHandleWaitStop, and says whether it is a Monitor.Wait
rules: [THREAD-2]
requires: [events.wait-handles]
session: {providers: ["Microsoft-Windows-DotNETRuntime:waithandle:5"]}
steps:
  # The arguments are the number of waits, and the timeout of each in milliseconds.
  - {code: {file: wait-handles.cs, method: WaitForHandle, args: [3, 2]}, as: handle}
  - {code: {file: wait-handles.cs, method: WaitForPulse, args: [2, 2]}, as: monitor}
  - {code: {file: wait-handles.cs, method: WaitForHandle, args: [3, 0]}, as: poll}
expect:
  - pairs: {start: WaitHandleWaitStart, stop: WaitHandleWaitStop, thread: agent, count: 5, depth: 1}
  - name: handle
    values: {of: WaitHandleWaitStart, during: handle, thread: agent, field: WaitSource, are: [Unknown, Unknown, Unknown]}
  - name: monitor
    count: {of: WaitHandleWaitStart, during: monitor, thread: agent, where: {WaitSource: MonitorWait, AssociatedObjectID: {not: 0}}, equals: 2}
  - name: poll
    absent: {of: WaitHandleWaitStart, during: poll, thread: agent}
