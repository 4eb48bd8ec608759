format: 2
title: An exception's message arrives whole at every length up to 300 characters
subjects: [exceptions]
rules: [LIFECYCLE-14]
requires: [libraries]
# One example; `epconform explore --matrix names` has the other names and characters.
session: {providers: ["Microsoft-Windows-DotNETRuntime:exception:4"]}
steps:
  - code: {file: names.cs, method: Names.Use, args: [message, é, 293]}
expect:
  - count: {of: ExceptionThrown, where: {ExceptionMessage: {matches: 'Name(é)+End'}}, distinct: ExceptionMessage, equals: 293}
