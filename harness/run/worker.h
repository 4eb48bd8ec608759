// A process that answers requests, one at a time: this program, started with WORKER_ARGUMENT and
// the name of a service. It first gets the mark for its folders. A message is its size and then its
// bytes. Numbers are uint32_t.
//
// The worker adopts what its targets leave behind, and child_close kills that. The end of its input
// interrupts it, so it cleans up even if the harness is killed. If the worker is killed, the
// harness cleans up.
#ifndef RUN_WORKER_H
#define RUN_WORKER_H

#include "base/text.h"
#include "platform/process.h"

#define WORKER_ARGUMENT "--worker"

// A zeroed struct has not started.
struct worker {
    struct process process; // wait on its output
    struct text received;
    uint32_t mark; // of its scratch folders
};

// The harness's side. If a worker cannot take its request, worker_receive says why.
bool worker_start(struct worker *worker, const char *service, struct error *error);
void worker_send(struct worker *worker, const struct text *request);

enum worker_status {
    WORKER_BUSY,
    WORKER_REPLIED, // the reply is valid until the next request
    WORKER_FAILED,  // it has been stopped, and the error says how it ended
};

// Takes what has arrived.
enum worker_status worker_receive(struct worker *worker, const char **reply, struct error *error);
void worker_interrupt(struct worker *worker);
// Interrupts it, waits until it has cleaned up, and zeroes the struct.
void worker_stop(struct worker *worker);

// The worker's side. It returns at the end of its input.
bool worker_serve(void (*handle)(void *context, const char *request, struct text *reply),
                  void *context, struct error *error);

#endif
