# What it takes to run a build for another platform than this machine's. The first pattern that
# fits counts, and its keys are those of a target file.
format: 1
platforms:
  linux-arm64:
    # qemu-user has no ptrace for createdump and no seccomp, and the profiler is built for this machine.
    without: &native [ipc.dumps, host.seccomp, profiler.native, ipc.user-events]
    launcher: [qemu-aarch64, -L, /usr/aarch64-linux-gnu]
    deadline-factor: 10
    # The runtime writes code through a second mapping, and qemu then seems to run the old code.
    env: {DOTNET_EnableWriteXorExecute: "0"}
    hint: &arm64 Install qemu-user and libstdc++6-arm64-cross, as Debian calls them.
    needs: [{file: /usr/aarch64-linux-gnu/lib/libstdc++.so.6, hint: *arm64}]
  linux-arm:
    without: *native
    launcher: [qemu-arm, -L, /usr/arm-linux-gnueabihf]
    deadline-factor: 10
    # qemu 7.2 and 10 abort on the signals with which the runtime stops its threads.
    env: {DOTNET_INTERNAL_ThreadSuspendInjection: "0", DOTNET_EnableWriteXorExecute: "0"}
    hint: &arm Install qemu-user and libstdc++6-armhf-cross, as Debian calls them.
    needs: [{file: /usr/arm-linux-gnueabihf/lib/libstdc++.so.6, hint: *arm}]
  linux-musl-x64:
    hint: &musl The build needs a musl system with libstdc++, such as Alpine.
    needs: [{file: /lib/ld-musl-x86_64.so.1, hint: *musl}]
  "win-*":
    hint: A Windows build is reached through named pipes, so it needs epconform.exe. See docs/install.md.
  "*":
    hint: The build is for ${platform}, which this machine is not. Extend it in a target file that has a `launcher`.
