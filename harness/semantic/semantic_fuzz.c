// A trace is checked against the shipped invariants, and its behaviour is summarised. Any other
// input is a file of invariants, and is applied to a trace of CoreCLR.
#include "base/home.h"
#include "behaviour/summary.h"
#include "catalogue/catalogue.h"
#include "semantic/semantic.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static struct catalogue catalogue;
static struct invariants shipped;
static struct text sample, definitions;

static bool read_fixture(const char *name, struct text *content, struct error *error)
{
    struct home home;
    if (!home_find(&home, error))
        return false;
    const char *path = arena_format(&shipped.arena, "%s/fixtures/%s", home.data, name);
    return path && file_read(path, SIZE_MAX / 2, content, error);
}

static bool load(struct error *error)
{
    return catalogue_load(&catalogue, error) && invariants_load(&shipped, error) &&
           read_fixture("catalogue/common.invariants", &definitions, error) &&
           read_fixture("fuzz/semantic/coreclr.nettrace", &sample, error);
}

static struct nettrace_reader *open_reader(struct nettrace_bytes *bytes)
{
    struct nettrace_reader *reader =
        nettrace_reader_create(nettrace_source_of_bytes(bytes),
                               (struct nettrace_options){.lookup = catalogue_lookup(&catalogue)});
    if (!reader)
        abort();
    return reader;
}

static void apply(const struct invariants *invariants, struct nettrace_bytes bytes)
{
    struct semantic_options options = {{"coreclr", "10.0.0", NULL, NULL}, .is_from_start = true};
    struct semantic_report report = {0};
    struct nettrace_reader *reader = open_reader(&bytes);
    if (!semantic_check(invariants, reader, &options, &report, &(struct error){0}))
        abort();
    semantic_report_free(&report);
    nettrace_reader_free(reader);
}

static void summarise(struct nettrace_bytes bytes)
{
    struct trace_summary summary = {0};
    struct text observation = {0};
    struct nettrace_reader *reader = open_reader(&bytes);
    for (const struct nettrace_event *event;
         nettrace_reader_next(reader, &event) == NETTRACE_EVENT;)
        trace_summary_add(&summary, event);
    trace_summary_finish(&summary, nettrace_reader_summary(reader), "main", &observation);
    text_free(&observation);
    trace_summary_free(&summary);
    nettrace_reader_free(reader);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct error error;
    if (sample.length == 0 && !load(&error))
        abort();
    if (size >= 8 && memcmp(bytes, "Nettrace", 8) == 0) {
        apply(&shipped, (struct nettrace_bytes){bytes, size});
        summarise((struct nettrace_bytes){bytes, size});
        return 0;
    }
    struct invariants invariants = {0};
    struct text text = {0};
    text_append_bytes(&text, bytes, size);
    if (invariants_parse(&invariants, "common", text_string(&definitions), &error) &&
        invariants_parse(&invariants, "input", text_string(&text), &error)) {
        // Whatever it finds, since the seeds read each other's tables.
        invariants_check_tables(&invariants, &error);
        apply(&invariants, (struct nettrace_bytes){sample.bytes, sample.length});
    }
    text_free(&text);
    invariants_free(&invariants);
    return 0;
}
