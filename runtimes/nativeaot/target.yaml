format: 1
family: nativeaot
command: ["${bin}/../lib/epconform/agent-aot/epconform-agent"]
needs:
  - file: ${bin}/../lib/epconform/agent-aot/epconform-agent
    hint: Build it with 'ninja agent-aot', which needs the .NET SDK.
known-failures: known-failures.yaml
capabilities:
  - {name: rundown, versions: ">=10"}
  - {name: rundown.image, versions: ">=10"}
  - knobs.hex
  - knobs.strict
  - {name: knobs.sampling-rate, versions: ">=10.0.12"}
  - {name: knobs.stackwalk, versions: ">=9"}

  - {name: sampler, versions: ">=10"}
  - events.gc
  - {name: events.allocation-sampling, versions: ">=10"}
  - events.suspension

  - ipc.default-socket
  - {name: ipc.collect-tracing-3, versions: ">=9"}
  - {name: ipc.collect-tracing-4, versions: ">=9"}
  - {name: ipc.collect-tracing-5, versions: ">=10"}
