// The verbs that the hosts share.
#ifndef HOST_VERBS_H
#define HOST_VERBS_H

#include "host/host.h"

extern const verb process_verbs[];   // getenv, exit
extern const verb source_verbs[];    // mark, emit, callbacks
extern const verb thread_verbs[];    // burn, sleep, spawn, join
extern const verb gc_verbs[];        // gc, finalize
extern const verb exception_verbs[]; // throw

// For the hosts that have a JIT.
extern const verb jit_verbs[]; // jit, load-type

// ---- process.c ----

// The signals that end the process are blocked before any other thread exists, and then taken by
// a thread of their own.
void process_block_signals(void);
int process_watch_signals(void);
// Whether `exit how=return` has been asked for, and with which status.
bool process_is_returning(int *status);
// Ends every trace. A second caller waits until that is done.
void process_finish_traces(void);

// ---- sources.c ----

void sources_register(void);
// Writes Tick events from Workloads.Emit until `stop`, and returns how many. It adds one to
// `begun` after the first.
uint64_t sources_emit_until(const atomic_bool *stop, managed_counter *begun);

// ---- exceptions.c ----

// Reports an exception that nothing will catch, to the trace and on standard error.
void exceptions_throw_unhandled(void);

#endif
