#include "cli/outputs.h"
#include "compare/merge.h"

#include <stdlib.h>

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    size_t count = arguments->operands.count;
    struct report *shards = calloc(count, sizeof *shards);
    bool loaded = shards || FAIL_MEMORY(error);
    for (size_t i = 0; loaded && i < count; i++)
        loaded = report_load(&shards[i], arguments->operands.items[i], error);
    json_t *whole = loaded ? merge_shards(shards, count, error) : NULL;
    enum exit_status status = EXIT_BAD_INPUT;
    if (whole && outputs_check(arguments, error))
        status = outputs_publish(whole, arguments, error);
    json_decref(whole);
    for (size_t i = 0; shards && i < count; i++)
        report_free(&shards[i]);
    free(shards);
    return status;
}

const struct command merge_command = {
    .name = "merge",
    .operands = "SHARD.json...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "Join the results of shards into one run",
    .description = "Takes the documents that 'run --shard I/N --json' wrote, in any order, and "
                   "reports them as one run, with that run's exit status. It refuses a missing, "
                   "doubled or interrupted shard, and shards of different plans or runtimes.",
    .options = (const struct command_option[]){OUTPUT_OPTIONS, {0}},
    .examples =
        (const struct command_example[]){
            {"merge shard-*.json --json results.json --junit results.xml",
             "the last job of a sharded pipeline"},
            {0},
        },
    .run = run,
};
