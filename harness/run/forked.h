// Does one piece of work in a process of its own, and hands back a JSON object.
//
// The worker adopts every process that its work leaves behind, and kills them all before it ends.
// If the harness dies, even by SIGKILL, the worker is interrupted and so still cleans up.
#ifndef RUN_WORKER_H
#define RUN_WORKER_H

#include "base/text.h"

#include <jansson.h>
#include <sys/types.h>

struct worker {
    pid_t pid;  // 0 while idle
    int output; // poll this for POLLIN
    struct text received;
};

bool forked_start(struct worker *worker, json_t *(*work)(void *context), void *context,
                  struct error *error);
// Takes what has arrived. False once the worker has no more to say.
bool forked_receive(struct worker *worker);
void forked_interrupt(const struct worker *worker);
// Reaps the worker. If it failed, the object has the outcome `error` and a reason.
json_t *forked_finish(struct worker *worker);

#endif
