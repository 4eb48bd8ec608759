title: Each task and thread pool work item writes an event when it is queued, and another when it runs
subjects: [threading]
rules: [ACTIVITY-5]
requires: [libraries, threads]
session:
  providers: ["System.Threading.Tasks.TplEventSource:TaskTransfer+Tasks:4", "System.Diagnostics.Eventing.FrameworkEventSource:ThreadPool+ThreadTransfer:5"]
steps:
  - code: {file: activities.cs, method: AcrossAwait, args: [4]}
expect:
  # Each request runs one task, and there is one more at the end.
  - name: scheduled
    count: {of: System.Threading.Tasks.TplEventSource/TaskScheduled, distinct: TaskID, equals: 5}
  - name: started
    appears:
      of: System.Threading.Tasks.TplEventSource/TaskScheduled
      field: TaskID
      in: {of: System.Threading.Tasks.TplEventSource/TaskStarted, thread: other}
  # The five tasks, and each request's Task.Yield.
  - name: queued
    count: {of: System.Diagnostics.Eventing.FrameworkEventSource/ThreadPoolEnqueueWork, min: 9}
  - name: dequeued
    count: {of: System.Diagnostics.Eventing.FrameworkEventSource/ThreadPoolDequeueWork, thread: other, min: 9}
