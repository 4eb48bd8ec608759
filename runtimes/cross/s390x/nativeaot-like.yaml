format: 1
extends: nativeaot-like
command: ["${bin}/../s390x/bin/host-nativeaot-like"]
# Without the library path, the cross loader may pick up this machine's own C library, and hang.
launcher: [qemu-s390x, -L, /usr/s390x-linux-gnu, -E, LD_LIBRARY_PATH=/usr/s390x-linux-gnu/lib]
deadline-factor: 4
hint: Run 'ninja cross', with the packages that docs/reference.md lists.
without: [ipc.user-events]
