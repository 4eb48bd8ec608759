# A Windows build of CoreCLR under Wine, for epconform.exe. All that is Wine's doing is in this
# folder, so that no target on real Windows inherits it. tools/windows/root makes the argument.
format: 1
extends: dotnet
hint: After 'wine:' comes a folder that tools/windows/root has made.
argument:
  command: ["${argument-path}/agent/epconform-agent.exe"]
  env: {DOTNET_ROOT: "${argument-path}"}
env:
  # With this on, .NET 10 dies under Wine 8 after its first collection.
  DOTNET_EnableWriteXorExecute: "0"
deadline-factor: 3
# Under Wine, createdump takes too long for a test.
without: [ipc.dumps]
known-failures: known-failures.yaml
