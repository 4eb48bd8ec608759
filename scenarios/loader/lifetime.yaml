title: A session that spans the process has load and unload events for the domain and every assembly
subjects: [shutdown]
rules: [LOADER-4]
requires: [events.loader.detail]
session: {via: startup, providers: ["Microsoft-Windows-DotNETRuntime:loader:4"]}
steps:
  - gc
expect:
  - name: runtime
    values: {of: RuntimeInformationStart, during: trace, field: Sku, are: [CoreClr]}
  - name: domain
    pairs: {start: AppDomainLoad, stop: AppDomainUnload, during: trace, by: AppDomainID, nested: false, count: 1}
  - name: assemblies
    pairs: {start: AssemblyLoad, stop: AssemblyUnload, during: trace, by: AssemblyID, nested: false, count: {min: 3}}
  - name: modules
    pairs: {start: ModuleLoad, stop: ModuleUnload, during: trace, by: ModuleID, nested: false, count: {min: 3}}
