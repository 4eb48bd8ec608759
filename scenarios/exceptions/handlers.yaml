title: A filter, a finally block and a catch block are each reported, in the order in which they run
rules: [THROW-1]
requires: [events.handlers]
session: {providers: ["Microsoft-Windows-DotNETRuntime:exception:4"]}
steps:
  - code: {file: handlers.cs, method: ThroughHandlers}
expect:
  - order:
      events: [ExceptionThrown, ExceptionFilterStart, ExceptionFilterStop, ExceptionFinallyStart, ExceptionFinallyStop,
               ExceptionCatchStart, ExceptionCatchStop, ExceptionThrownStop]
  - name: methods
    values:
      of: [ExceptionFilterStart, ExceptionFinallyStart, ExceptionCatchStart]
      field: MethodName
      are: [{contains: ThroughHandlers}, {contains: CleanUp}, {contains: ThroughHandlers}]
  - name: addresses
    count: {of: [ExceptionFilterStart, ExceptionFinallyStart, ExceptionCatchStart], where: {EntryEIP: {not: 0}}, distinct: EntryEIP, equals: 3}
