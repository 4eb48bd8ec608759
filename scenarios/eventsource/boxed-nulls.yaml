title: A null string is written as an empty one, also through WriteEvent(int, object[])
subjects: [payload]
rules: [SOURCE-3]
requires: [libraries]
session: {providers: [EpConform-Typed]}
cases:
  empty: {steps: [{code: {file: boxed-nulls.cs, method: WithBoxedEmpties}}]}
  nulls: {steps: [{code: {file: boxed-nulls.cs, method: WithBoxedNulls}}]}
expect:
  - fields: {of: EpConform-Typed/FourTexts, are: {a: first, b: "", c: "", d: last}}
