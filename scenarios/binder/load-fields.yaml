title: AssemblyLoadStart and AssemblyLoadStop give the requested name, the requesting assembly and the result
subjects: [loader]
rules: [BINDER-3]
requires: [events.binder]
session:
  providers: ["Microsoft-Windows-DotNETRuntime:assemblyloader:4"]
# EpConform.Listed is one of the application's trusted platform assemblies.
steps:
  - context: {name: custom}
  - load: "${load}"
    reply: {loaded: 1}
expect:
  - pairs: {start: AssemblyLoadStart, stop: AssemblyLoadStop, by: $activity, count: 1}
  - name: request
    fields:
      of: [AssemblyLoadStart, AssemblyLoadStop]
      are:
        AssemblyName: "${name}"
        AssemblyPath: "${path}"
        RequestingAssembly: "${requester}"
        AssemblyLoadContext: "${context}"
  - name: result
    fields:
      of: AssemblyLoadStop
      are: {Success: true, Cached: false, ResultAssemblyName: "${found}", ResultAssemblyPath: "${found-at}"}
anchors:
  - &listed "EpConform.Listed, Version=1.0.0.0, Culture=neutral, PublicKeyToken=null"
  - &listed-path {path: EpConform.Listed.dll}
  - &listed-without-version "EpConform.Listed, Culture=neutral, PublicKeyToken=null"
  - &plugin "EpConform.Plugin, Version=1.0.0.0, Culture=neutral, PublicKeyToken=null"
  - &plugin-path {path: plugins/EpConform.Plugin.dll}
  - &corelib {starts-with: "System.Private.CoreLib,"}
  - &custom {starts-with: '"custom" EpConform.Agent.PluginContext'}
# `by` chooses the API: Type.GetType, LoadFromAssemblyPath, LoadFromStream, Assembly.LoadFile or Assembly.LoadFrom.
cases:
  name:
    with: {load: {name: EpConform.Listed}, name: *listed-without-version, path: "", requester: "", context: Default,
           found: *listed, found-at: *listed-path}
  name-in-custom-context:
    with: {load: {name: EpConform.Listed, version: 1.0.0.0, context: custom}, name: *listed, path: "",
           requester: "", context: *custom, found: *listed, found-at: *listed-path}
  reflection:
    with: {load: {name: EpConform.Listed, by: type}, name: *listed-without-version, path: "",
           requester: {starts-with: "epconform-agent,"}, context: Default, found: *listed, found-at: *listed-path}
  contextual-reflection:
    with: {load: {name: EpConform.Listed, by: type, context: custom}, name: *listed-without-version, path: "",
           requester: {starts-with: "epconform-agent,"}, context: *custom, found: *listed, found-at: *listed-path}
  path:
    with: {load: {name: EpConform.Plugin, by: path, context: custom}, name: *plugin, path: *plugin-path,
           requester: *corelib, context: *custom, found: *plugin, found-at: *plugin-path}
  bytes:
    with: {load: {name: EpConform.Plugin, by: bytes, context: custom}, name: *plugin, path: "",
           requester: *corelib, context: *custom, found: *plugin, found-at: ""}
  file:
    with: {load: {name: EpConform.Plugin, by: file}, name: *plugin, path: *plugin-path, requester: *corelib,
           context: {contains: Assembly.LoadFile}, found: *plugin, found-at: *plugin-path}
  from:
    with: {load: {name: EpConform.Plugin, by: from}, name: *plugin, path: *plugin-path, requester: *corelib,
           context: Default, found: *plugin, found-at: *plugin-path}
