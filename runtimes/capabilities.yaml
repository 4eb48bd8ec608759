# What a target can declare, and a scenario require.

sampler: has the sample profiler

events.suspension: writes the four suspension events around each collection
events.suspension.all: writes them for every other suspension too, the sampler's included
events.binder: writes the assembly binder's events

rundown.methods: rundown names methods, so stacks can be resolved

ipc.default-socket: listens on the default diagnostics socket
ipc.collect-tracing-3: knows CollectTracing3
ipc.collect-tracing-4: knows CollectTracing4
ipc.collect-tracing-5: knows CollectTracing5

