#include "cli/outputs.h"
#include "compare/merge.h"
#include "result/document_json.h"

#include <stdlib.h>

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    size_t count = arguments->operands.count;
    struct document *shards = calloc(count, sizeof *shards);
    bool loaded = shards ? outputs_check(arguments, error) : FAIL_MEMORY(error);
    for (size_t i = 0; loaded && i < count; i++)
        loaded = document_load(&shards[i], arguments->operands.items[i], error);
    struct document whole = {0};
    enum exit_status status = EXIT_BAD_INPUT;
    if (loaded && merge_shards(&whole, shards, count, error))
        status = outputs_publish(&whole, arguments, error);
    document_free(&whole);
    for (size_t i = 0; shards && i < count; i++)
        document_free(&shards[i]);
    free(shards);
    return status;
}

const struct command merge_command = {
    .name = "merge",
    .operands = "SHARD.json...",
    .summary = "Join the results of shards into one run",
    .description =
        "Takes the documents that 'run --shard I/N --json' wrote, in any order, and "
        "reports them as one run, with that run's exit status. It refuses a missing, "
        "doubled or interrupted shard, and shards of different plans, builds or settings.",
    .options = {OUTPUT_OPTIONS},
    .examples = {{"merge shard-*.json --json results.json --junit results.xml",
                  "the last job of a sharded pipeline"}},
    .run = run,
};
