// Joins the shards of one run.
#ifndef COMPARE_MERGE_H
#define COMPARE_MERGE_H

#include "result/document.h"

// Makes the document that the whole run would have written. It takes the rows of the shards, which
// must outlive it. Fails unless they are each shard of one plan exactly once, all finished, on the
// same runtimes.
bool merge_shards(struct document *whole, struct document *shards, size_t count,
                  struct error *error);

#endif
