// Joins the shards of one run.
#ifndef COMPARE_MERGE_H
#define COMPARE_MERGE_H

#include "report/report.h"

// The document that the whole run would have written; the caller owns it. NULL unless the reports
// are each shard of one plan exactly once, all finished, on the same runtimes.
json_t *merge_shards(const struct report *shards, size_t count, struct error *error);

#endif
