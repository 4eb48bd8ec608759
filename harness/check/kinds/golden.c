// The events equal a golden. This check also drafts goldens when it is asked to.
#include "check/context.h"

#include "base/file.h"
#include "golden/drafts.h"
#include "trace/line_diff.h"
#include "trace/normalise.h"

#include <stdio.h>
#include <string.h>

enum {
    CHANGES_SHOWN = 30,
    EVENT_OVERHEAD = 160, // bytes in the normaliser, and then as a line
};

static bool parse(const struct loader *loader, const struct node *body,
                  struct expectation *expectation, struct error *error)
{
    static const struct node all_events = {.kind = NODE_SCALAR, .text = "*"};
    struct normalise_options *wanted = expectation->details;
    const struct node *name = body->kind == NODE_MAPPING ? node_get(body, "name") : body;
    const struct node *events = node_get(body, "of");
    if (body->kind == NODE_MAPPING &&
        (!node_expect_keys(body, KEYS("name", "of", SELECTOR_KEYS, "ignore", "symbols"), error) ||
         !node_require(body, "name", error)))
        return false;
    if (!node_as_text(name, &expectation->golden, error))
        return false;
    if (name->text[0] == '/' || name->text[0] == '\0' || strchr(name->text, '.'))
        return NODE_FAIL(name, error, "a golden's name is a relative path with no dots in it");
    return selector_parse(loader, events ? events : &all_events, body, expectation->selectors,
                          error) &&
           node_add_names(node_get(body, "ignore"), loader->arena, &wanted->ignore, error) &&
           node_add_names(node_get(body, "symbols"), loader->arena, &wanted->symbols, error);
}

static void describe(const struct expectation *expectation, struct text *expected)
{
    text_format(expected, "the events of the golden %s", expectation->golden);
}

static size_t count_lines(const char *text)
{
    size_t count = 0;
    for (; (text = strchr(text, '\n')); text++)
        count++;
    return count;
}

static bool compare_with_golden(struct check_context *check, struct normaliser *normaliser,
                                struct text *text, struct error *error)
{
    struct arena *arena = &check->arena;
    const struct golden_policy *policy = &check->judge->options->goldens;
    bool is_variant;
    const struct node *place = check->expectation->place;
    const char *path = golden_choose(place->source->path, check->expectation->golden, policy, arena,
                                     &is_variant, error);
    if (!path)
        return false;
    struct golden golden = {0};
    bool exists = file_exists(path);
    if (!exists && !policy->drafts)
        return FAIL(error, "%s does not exist; make it with 'epconform golden record'",
                    file_shorten(path));
    if (exists && !golden_load(path, arena, &golden, error))
        return false;
    if (exists && is_variant && !golden.why)
        return FAIL(error, "%s: a variant needs a line '# why: ...'", file_shorten(path));
    if (!policy->drafts)
        golden_match_format(&golden, &normaliser->options);
    if (!normaliser_append_all(normaliser, text))
        return FAIL_MEMORY(error);
    const char *lines = text_string(text);
    if (policy->drafts) {
        const char *origin =
            arena_format(arena, "%s:%zu (case %s)", file_shorten(place->source->path), place->line,
                         check->judge->recording->test_case->name);
        struct golden fresh = {
            policy->record_from, policy->variant_reason ? policy->variant_reason : golden.why,
            policy->variant_reason ? policy->variant_versions : golden.versions, .lines = lines};
        return origin ? drafts_add(policy->drafts, path, origin, &fresh, error)
                      : FAIL_MEMORY(error);
    }
    if (strcmp(golden.lines, lines) == 0)
        return true;
    text_format(&check->expected, " (%zu, recorded from %s)", count_lines(golden.lines),
                golden.recorded_from);
    check_record_value(check, "count", (double)count_lines(lines));
    // Lets a known failure say which difference it expects.
    char digest[17];
    snprintf(digest, sizeof digest, "%016llx", map_hash(lines, text->length));
    check_record_text(check, "digest", digest);
    check_fail(check, NULL, "%zu events that differ from them", count_lines(lines));
    text_format(&check->detail, "--- %s\n+++ this run\n", file_shorten(path));
    line_diff(golden.lines, lines, CHANGES_SHOWN, &check->detail);
    return true;
}

static void on_event(struct check_context *check, void *state, const struct nettrace_event *event)
{
    struct normaliser *normaliser = state;
    normaliser->options = *(const struct normalise_options *)check->expectation->details;
    normaliser->options.first_thread = check->session_trace->agent_thread;
    if (check_reserve_memory(check, event->payload_size + EVENT_OVERHEAD))
        normaliser_add(normaliser, event);
}

static void finish(struct check_context *check, void *state)
{
    struct text lines = {0};
    struct error error;
    if (!compare_with_golden(check, state, &lines, &error))
        result_error(check->judge->result, ERROR_CAUSE_SETUP, error.message);
    text_free(&lines);
}

static void release(void *state)
{
    normaliser_free(state);
}

const struct check_kind golden_check = {
    .syntax = {"golden", sizeof(struct normalise_options), .parse = parse},
    .state_size = sizeof(struct normaliser),
    .describe = describe,
    .on_event = on_event,
    .finish = finish,
    .release = release};
