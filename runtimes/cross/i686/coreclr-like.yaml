format: 1
extends: coreclr-like
command: ["${bin}/../i686/bin/host-coreclr-like"]
# Without the library path, the cross loader may pick up this machine's own C library, and hang.
launcher: [qemu-i386, -L, /usr/i686-linux-gnu, -E, LD_LIBRARY_PATH=/usr/i686-linux-gnu/lib]
deadline-factor: 4
hint: Run 'ninja cross', with the packages that docs/reference.md lists.
without: [profiler.native]
