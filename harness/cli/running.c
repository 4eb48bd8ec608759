#include "cli/running.h"

#include "base/number.h"

#include <string.h>

enum {
    DEFAULT_RETRIES = 3,
    MOST_JOBS = 256,
    MOST_SHARDS = 1000,
    MOST_ATTEMPTS = 100000,
};

static bool read_shard(const char *shard, struct run_options *options, struct error *error)
{
    if (!shard)
        return true;
    char index[24];
    const char *slash = strchr(shard, '/');
    snprintf(index, sizeof index, "%.*s", (int)strcspn(shard, "/"), shard);
    bool is_parsed = slash && number_parse_unsigned(index, &options->shard_index) &&
                     number_parse_unsigned(slash + 1, &options->shard_count);
    if (!is_parsed || options->shard_index < 1 || options->shard_index > options->shard_count ||
        options->shard_count > MOST_SHARDS)
        return FAIL(error, "--shard takes I/N, with I from 1 to N and N up to %d, not '%s'",
                    MOST_SHARDS, shard);
    return true;
}

bool running_read_options(const struct arguments *arguments, struct run_options *options,
                          struct error *error)
{
    *options = (struct run_options){
        .program = arguments->program,
        .selectors = arguments->operands,
        .targets = *arguments_values(arguments, "target"),
        .ids = *arguments_values(arguments, "only"),
        .cases = *arguments_values(arguments, "case"),
        .known_files = *arguments_values(arguments, "known-failures"),
        .settings = *arguments_values(arguments, "env"),
        .conditions = *arguments_values(arguments, "condition"),
        .condition_files = *arguments_values(arguments, "condition-file"),
        .skips_narrowing = arguments_flag(arguments, "no-narrowing"),
        .ignores_known = arguments_flag(arguments, "no-known-failures"),
        .retries = DEFAULT_RETRIES,
        .stops_at_first = arguments_flag(arguments, "fail-fast"),
        .out_folder = arguments_value(arguments, "out"),
        .keeps_all = arguments_flag(arguments, "keep"),
        .shows_progress = true,
        .never_gives_up = arguments_flag(arguments, "keep-going"),
    };
    uint64_t runs = 1;
    bool read =
        arguments_number(arguments, "jobs", 1, MOST_JOBS, &options->jobs, error) &&
        arguments_number(arguments, "retries", 0, MOST_ATTEMPTS, &options->retries, error) &&
        arguments_number(arguments, "repeat", 1, MOST_ATTEMPTS, &runs, error) &&
        read_shard(arguments_value(arguments, "shard"), options, error);
    options->repeats = runs - 1;
    return read;
}
