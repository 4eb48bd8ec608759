// What the generator (runtimes/repro) is told, as JSON. A scenario's scalars stay strings.
// Each function returns NULL when memory runs out.
#ifndef REPRO_DESCRIBE_H
#define REPRO_DESCRIBE_H

#include "result/fields.h"
#include "run/plan.h"

json_t *repro_describe_node(const struct node *node);
// The events' layouts, the providers' keywords, and the names of the protocol's errors.
json_t *repro_describe_catalogue(const struct catalogue *catalogue);
// Each `on` of the invariants, with its statements as trees.
json_t *repro_describe_invariants(const struct invariants *invariants);
// The job's rules, settings, sessions, steps and checks, without those that its target skips.
json_t *repro_describe_case(const struct plan *plan, const struct job *job, const struct row *row);
// Which build it is, and how to run a program on it.
json_t *repro_describe_target(const struct planned_target *planned, const struct row *row);

#endif
