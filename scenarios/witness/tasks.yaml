format: 2
title: Task and Parallel events give the ids, options and outcomes that the program sees
subjects: [eventsource, threading]
rules: [WITNESS-6]
requires: [libraries, threads]
session:
  providers:
    - "System.Threading.Tasks.TplEventSource:TaskTransfer+Tasks+TaskStops+AsyncCausalityOperation+AsyncCausalityRelation\
      +AsyncCausalitySynchronousWork:5"
    - System.Threading.Tasks.Parallel.EventSource
anchors:
  - &tasks {during: ids, facts: Event, by: [$name, TaskID], unmatched: events}
steps:
  # On a scheduler of the program's own, `parent` starts `child`, which throws, calls `awaiter`, which awaits `signal`, and
  # waits for `child`. Then `sender` completes `signal`, and is followed by `continuation`.
  - {code: {file: libraries.cs, method: RunTasks}, as: ids}
  # Parallel.For from 3 to 10, and Parallel.Invoke with three actions, inside the task `outer`.
  - {code: {file: libraries.cs, method: RunLoops}, as: loops}
expect:
  # Option 2 is LongRunning, and 1 PreferFairness. The bits from 8 on are the runtime's own.
  - name: lifecycle
    witness:
      <<: *tasks
      of: [System.Threading.Tasks.TplEventSource/TaskScheduled, System.Threading.Tasks.TplEventSource/TaskStarted,
           System.Threading.Tasks.TplEventSource/TaskCompleted]
      text: |
        Event: {$name: TaskScheduled, TaskID: ${ids.parent}, OriginatingTaskSchedulerID: ${ids.scheduler}, OriginatingTaskID: 0, TaskCreationOptions: 2}
        Event: {$name: TaskStarted, TaskID: ${ids.parent}, OriginatingTaskSchedulerID: ${ids.usual}, OriginatingTaskID: 0}
        Event: {$name: TaskScheduled, TaskID: ${ids.child}, OriginatingTaskSchedulerID: ${ids.scheduler}, OriginatingTaskID: ${ids.parent}, CreatingTaskID: ${ids.parent}, TaskCreationOptions: {has-flags: 5, lacks-flags: 0xfa}}
        Event: {$name: TaskStarted, TaskID: ${ids.child}, OriginatingTaskSchedulerID: ${ids.scheduler}, OriginatingTaskID: ${ids.parent}}
        Event: {$name: TaskCompleted, TaskID: ${ids.child}, OriginatingTaskSchedulerID: ${ids.scheduler}, OriginatingTaskID: ${ids.parent}, IsExceptional: true}
        Event: {$name: TaskCompleted, TaskID: ${ids.sender}, OriginatingTaskSchedulerID: ${ids.usual}, OriginatingTaskID: 0, IsExceptional: false}
        Event: {$name: TaskScheduled, TaskID: ${ids.continuation}, OriginatingTaskSchedulerID: ${ids.scheduler}, OriginatingTaskID: ${ids.sender}}
  # Behavior 1 is a blocking wait, and 2 an await.
  - name: waits
    witness:
      <<: *tasks
      of: [System.Threading.Tasks.TplEventSource/TaskWaitBegin, System.Threading.Tasks.TplEventSource/TaskWaitEnd,
           System.Threading.Tasks.TplEventSource/TaskWaitContinuationComplete]
      text: |
        Event: {$name: TaskWaitBegin, TaskID: ${ids.signal}, OriginatingTaskSchedulerID: ${ids.scheduler}, OriginatingTaskID: ${ids.parent}, Behavior: 2, ContinueWithTaskID: ${ids.awaiter}}
        Event: {$name: TaskWaitBegin, TaskID: ${ids.child}, OriginatingTaskSchedulerID: ${ids.scheduler}, OriginatingTaskID: ${ids.parent}, Behavior: 1, ContinueWithTaskID: 0}
        Event: {$name: TaskWaitEnd, TaskID: ${ids.child}, OriginatingTaskSchedulerID: ${ids.scheduler}, OriginatingTaskID: ${ids.parent}}
        Event: {$name: TaskWaitContinuationComplete, TaskID: ${ids.child}}
        Event: {$name: TaskWaitEnd, TaskID: ${ids.signal}, OriginatingTaskSchedulerID: ${ids.scheduler}}
        Event: {$name: TaskWaitContinuationComplete, TaskID: ${ids.signal}}
  - name: yield
    fields:
      of: System.Threading.Tasks.TplEventSource/AwaitTaskContinuationScheduled
      during: ids
      are: {OriginatingTaskSchedulerID: "${ids.scheduler}", OriginatingTaskID: "${ids.parent}", ContinueWithTaskId: {min: 1}}
  - name: yield-ends
    appears:
      of: System.Threading.Tasks.TplEventSource/AwaitTaskContinuationScheduled
      during: ids
      field: ContinueWithTaskId
      in: {of: System.Threading.Tasks.TplEventSource/TaskWaitContinuationStarted, field: TaskID}
  # Status 1 is Completed, and 3 Error. Work 0 is the notice that a task has completed, and 2 its execution.
  - name: causality
    witness:
      <<: *tasks
      of: [System.Threading.Tasks.TplEventSource/TraceOperationBegin, System.Threading.Tasks.TplEventSource/TraceOperationEnd,
           System.Threading.Tasks.TplEventSource/TraceOperationRelation, System.Threading.Tasks.TplEventSource/TraceSynchronousWorkBegin]
      text: |
        Event: {$name: TraceOperationBegin, TaskID: ${ids.sender}, OperationName: "Task: SetResult"}
        Event: {$name: TraceOperationBegin, TaskID: ${ids.awaiter}, OperationName: {matches: 'Async: .*AwaitSignal.*'}}
        Event: {$name: TraceSynchronousWorkBegin, TaskID: ${ids.child}, Work: 2}
        Event: {$name: TraceSynchronousWorkBegin, TaskID: ${ids.signal}, Work: 0}
        Event: {$name: TraceSynchronousWorkBegin, TaskID: ${ids.continuation}, Work: 2}
        Event: {$name: TraceSynchronousWorkBegin, TaskID: ${ids.parent}, Work: 2}
        Event: {$name: TraceOperationEnd, TaskID: ${ids.child}, Status: 3}
        Event: {$name: TraceOperationEnd, TaskID: ${ids.awaiter}, Status: 1}
        Event: {$name: TraceOperationRelation, TaskID: ${ids.continuation}, Relation: 0}
  - name: synchronous-work
    pairs:
      start: System.Threading.Tasks.TplEventSource/TraceSynchronousWorkBegin
      stop: System.Threading.Tasks.TplEventSource/TraceSynchronousWorkEnd
      during: ids
      by: Work
  # Operation 1 is Invoke, and 2 For.
  - name: loops
    witness:
      of: System.Threading.Tasks.Parallel.EventSource/*
      facts: Event
      text: |
        Event: {$name: ParallelLoopBegin, OriginatingTaskSchedulerID: ${ids.usual}, OriginatingTaskID: ${loops.outer}, ForkJoinContextID: 1, OperationType: 2, InclusiveFrom: 3, ExclusiveTo: 10}
        Event: {$name: ParallelFork, OriginatingTaskSchedulerID: ${ids.usual}, OriginatingTaskID: ${loops.inner}, ForkJoinContextID: 1}
        Event: {$name: ParallelJoin, OriginatingTaskSchedulerID: ${ids.usual}, OriginatingTaskID: ${loops.inner}, ForkJoinContextID: 1}
        Event: {$name: ParallelLoopEnd, OriginatingTaskSchedulerID: ${ids.usual}, OriginatingTaskID: ${loops.outer}, ForkJoinContextID: 1, TotalIterations: 7}
        Event: {$name: ParallelInvokeBegin, OriginatingTaskSchedulerID: ${ids.usual}, OriginatingTaskID: ${loops.outer}, ForkJoinContextID: 2, OperationType: 1, ActionCount: 3}
        Event: {$name: ParallelInvokeEnd, OriginatingTaskSchedulerID: ${ids.usual}, OriginatingTaskID: ${loops.outer}, ForkJoinContextID: 2}
