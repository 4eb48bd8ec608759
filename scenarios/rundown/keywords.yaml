format: 2
title: The rundown keywords of CollectTracing4 choose which rundown events are written
rules: [RUNDOWN-5]
requires: [rundown]
session: {providers: [EpConform-Agent], rundown: "${keywords}"}
steps:
  - emit
cases:
  declined:
    with: {keywords: false}
    expect:
      - absent: {of: "Microsoft-Windows-DotNETRuntimeRundown/*", during: trace}
  loader:
    requires: [ipc.collect-tracing-4]
    with: {keywords: loader+end}
    expect:
      - count: {of: ModuleDCEnd, during: trace, min: 1}
      - absent: {of: [MethodDCEndVerbose, MethodDCEndILToNativeMap], during: trace}
  jit:
    requires: [ipc.collect-tracing-4, rundown.methods]
    with: {keywords: jit+end}
    expect:
      - count: {of: MethodDCEndVerbose, during: trace, min: 1}
      - absent: {of: [ModuleDCEnd, AssemblyDCEnd, MethodDCEndILToNativeMap], during: trace}
  # Shows that the runtime does write what the cases above leave out.
  all:
    requires: [ipc.collect-tracing-4, rundown.methods]
    with: {keywords: default}
    expect:
      - {name: assemblies, count: {of: AssemblyDCEnd, during: trace}}
      - {name: maps, count: {of: MethodDCEndILToNativeMap, during: trace}}
