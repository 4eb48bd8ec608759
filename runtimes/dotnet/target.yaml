format: 1
family: coreclr
command: [dotnet, "${bin}/../lib/epconform/agent/epconform-agent.dll"]
hint: Install a .NET runtime from 6 to 10 (https://dot.net), or name its folder with dotnet:ROOT.
argument:
  command: ["${argument-path}/dotnet", "${bin}/../lib/epconform/agent/epconform-agent.dll"]
  hint: After 'dotnet:' comes a folder that holds the program dotnet and a runtime from 6 to 10.
needs:
  - file: ${bin}/../lib/epconform/agent/epconform-agent.dll
    hint: Build it with 'ninja agent', which needs the .NET SDK.
known-failures: known-failures.yaml
capabilities:
  - rundown
  - knobs.hex
  - knobs.complus
  - {name: knobs.sampling-rate, versions: ">=10.0.12"}
  - knobs.rundown
  - {name: knobs.stackwalk, versions: ">=9"}
  - {name: knobs.diagnostics-ipc, versions: ">=8"}
  - knobs.large-buffer
  - {name: knobs.streams-by-default, versions: ">=9"}
  - knobs.stacks-by-default

  - sampler
  - {name: sampler.steady-type, versions: ">=10.0.12"}
  - events.gc
  - {name: events.allocation-sampling, versions: ">=10"}
  - events.type-names
  - events.jit
  - events.catch
  - events.thread
  - events.suspension
  - events.suspension.all
  - events.binder
  - rundown.methods

  - ipc.default-socket
  - {name: ipc.collect-tracing-3, versions: ">=9"}
  - {name: ipc.collect-tracing-4, versions: ">=9"}
  - {name: ipc.collect-tracing-5, versions: ">=10"}
  - ipc.profilers
