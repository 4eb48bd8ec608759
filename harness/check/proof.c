#include "check/proof.h"

#include "check/alteration.h"
#include "check/replies.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_WORDS = 200,
    MOST_SAMPLES = 16,
    MANY_COPIES = 100000,
    BLANK_PAYLOAD = 1024,
};

struct attempt {
    struct judge_context judging;
    const struct expectation *expectation;
    struct session_trace *session_trace;
    const char *words[MOST_WORDS];
    struct alteration base;                   // changes nothing, but holds the words
    struct held_event *samples[MOST_SAMPLES]; // the first selected events, and the last
    size_t sample_count;
    struct error how; // of the alteration that made it fail
};

// The keys and values in the YAML of a check are the fields to alter, and the values to try.
static void gather_words(const struct node *node, struct names *words)
{
    if (node->kind == NODE_SCALAR && words->count < MOST_WORDS && !names_contain(words, node->text))
        words->items[words->count++] = node->text;
    for (size_t i = 0; i < node->count; i++) {
        if (node->kind == NODE_MAPPING)
            gather_words(node->keys[i], words);
        gather_words(node->items[i], words);
    }
}

static bool fails(struct attempt *attempt, struct alteration alteration, const char *how)
{
    struct result scratch = {0};
    alteration.words = attempt->base.words;
    attempt->judging.result = &scratch;
    attempt->session_trace->alteration = &alteration;
    bool has_failed = check_run(&attempt->judging, attempt->expectation);
    attempt->session_trace->alteration = NULL;
    attempt->judging.result = NULL;
    result_free(&scratch);
    if (has_failed)
        error_set(&attempt->how, "%s", how);
    return has_failed;
}

// In one event, or with NULL in all.
static bool fails_by_edit(struct attempt *attempt, const struct nettrace_event *event,
                          const char *field)
{
    struct error how;
    error_set(&how, "%s is changed", field);
    for (struct edit edit = {field, 0}; edit.choice < alteration_choices(&attempt->base);
         edit.choice++) {
        if (fails(attempt, (struct alteration){.event = event, .edits = &edit, .edit_count = 1},
                  how.message))
            return true;
    }
    return false;
}

static bool fails_by_any_field(struct attempt *attempt, const struct nettrace_event *sample,
                               bool edits_all)
{
    struct field_reader fields = {.session_trace = attempt->session_trace};
    bool has_failed = false;
    for (size_t i = 0; !has_failed && i < attempt->base.words.count; i++) {
        const char *word = attempt->words[i];
        has_failed = *word && !field_read(&fields, sample, word).missing &&
                     fails_by_edit(attempt, edits_all ? NULL : sample, word);
    }
    field_reader_free(&fields);
    return has_failed;
}

// Each field of the object, and of an array's first item. `path` has the object's, with its dot.
static bool fails_by_members(struct attempt *attempt, const struct nettrace_field *object,
                             const char *path)
{
    FOR_EACH(const struct nettrace_field, member, object->members, object->member_count) {
        char name[256];
        bool has_items = member->encoding == NETTRACE_AS_ARRAY && member->members->member_count > 0;
        snprintf(name, sizeof name, "%s%s%s", path, member->name, has_items ? ".0." : "");
        if (has_items ? fails_by_members(attempt, member->members, name)
                      : fails_by_edit(attempt, NULL, name))
            return true;
    }
    return false;
}

static bool fails_by_one_event(struct attempt *attempt)
{
    const struct nettrace_event *first = &attempt->samples[0]->event;
    if (fails(attempt, (struct alteration){ALTER_DROP, .event = first}, "an event is dropped") ||
        fails(attempt, (struct alteration){ALTER_REPEAT, first, .copies = 1},
              "an event is doubled"))
        return true;
    for (size_t i = 1; i < attempt->sample_count; i++) {
        if (fails(attempt,
                  (struct alteration){ALTER_SWAP, first, .other = &attempt->samples[i]->event},
                  "two events are swapped"))
            return true;
    }
    return false;
}

static bool fails_by_all_events(struct attempt *attempt)
{
    return fails(attempt, (struct alteration){.kind = ALTER_DROP}, "the events are dropped") ||
           fails(attempt, (struct alteration){.kind = ALTER_CUT_STACK}, "the stacks are empty") ||
           fails(attempt, (struct alteration){.kind = ALTER_BLANK_STACK}, "the stacks are wrong") ||
           fails(attempt, (struct alteration){ALTER_TIME_SCALE, .time_factor = 0.01},
                 "the events come much faster") ||
           fails(attempt,
                 (struct alteration){ALTER_REPEAT, &attempt->samples[0]->event,
                                     .copies = MANY_COPIES},
                 "an event comes many times");
}

// No fault gives an event another identity, or a frame a name that the trace lacks.
static bool is_fixed(const struct attempt *attempt, const char *field)
{
    if (strcmp(field, "$top") == 0 || text_ends_with(field, FIELD_METHOD_SUFFIX))
        return attempt->session_trace->methods.ranges.count == 0;
    return strcmp(field, "$name") == 0 || strcmp(field, "$provider") == 0 ||
           strcmp(field, "$id") == 0;
}

// Finds a value for each field of `where`, so that the selector picks the event.
static void fit_conditions(struct attempt *attempt, struct alteration *adding, struct edit *edits)
{
    const struct conditions *where = &attempt->expectation->selectors->where;
    struct field_reader fields = {.session_trace = attempt->session_trace};
    attempt->session_trace->alteration = adding;
    for (size_t i = 0; i < where->count; i++) {
        struct edit *edit = &edits[adding->edit_count];
        struct conditions one = {&where->items[i], 1};
        if (field_matches(&fields, &one, adding->event) || is_fixed(attempt, one.items->key->text))
            continue;
        *edit = (struct edit){one.items->key->text, 0};
        adding->edit_count++;
        while (!field_matches(&fields, &one, adding->event) &&
               edit->choice + 1 < alteration_choices(adding))
            edit->choice++;
    }
    attempt->session_trace->alteration = NULL;
    field_reader_free(&fields);
}

static bool fails_by_adding(struct attempt *attempt, struct nettrace_type type)
{
    static const uint8_t blank[BLANK_PAYLOAD];
    const struct selector *selector = attempt->expectation->selectors;
    if (!selector_names_type(selector, &type))
        return false;
    type.index = attempt->session_trace->summary->types.count;
    struct nettrace_event event = {.type = &type,
                                   .offset = UINT64_MAX,
                                   .thread = attempt->session_trace->agent_thread +
                                             (selector->thread == THREAD_OTHER),
                                   .payload = blank,
                                   .payload_size = sizeof blank};
    struct edit *edits = calloc(selector->where.count + 1, sizeof *edits);
    struct alteration adding = {ALTER_ADD, &event, .copies = 1, .edits = edits,
                                .words = attempt->base.words};
    if (edits)
        fit_conditions(attempt, &adding, edits);
    bool has_failed = fails(attempt, adding, "an event is added");
    adding.copies = MANY_COPIES;
    has_failed = has_failed || fails(attempt, adding, "many events are added");
    free(edits);
    return has_failed;
}

// Only an event that was seen, or one that exists and could have come, is added. Any other would
// make a dead check look live.
static bool fails_by_known_event(struct attempt *attempt)
{
    const struct definitions *definitions = attempt->judging.options->definitions;
    for (size_t i = 0; i < attempt->judging.recording->test_case->session_count; i++) {
        const struct nettrace_summary *summary = attempt->judging.session_trace[i].summary;
        for (size_t j = 0; summary && j < summary->types.count; j++) {
            if (fails_by_adding(attempt, *summary->types.items[j]))
                return true;
        }
    }
    const struct catalogue *catalogues[] = {&definitions->catalogue, &definitions->agent_events};
    for (size_t i = 0; i < COUNT_OF(catalogues); i++) {
        for (size_t j = catalogues[i]->events.count; j-- > 0;) {
            const struct catalogue_event *known = &catalogues[i]->events.items[j];
            if (!attempt->expectation->tests_filter &&
                !scenario_can_receive(definitions, attempt->judging.recording->test_case,
                                      attempt->session_trace->session, known))
                continue;
            struct nettrace_type type = {.provider = known->provider,
                                         .name = known->name,
                                         .id = known->id,
                                         .version = known->version,
                                         .layout = NETTRACE_LAYOUT_PREFIX,
                                         .payload = known->payload,
                                         .pointer_size = sizeof(uint64_t)};
            if (fails_by_adding(attempt, type))
                return true;
        }
    }
    return false;
}

static bool fails_somehow(struct attempt *attempt)
{
    if (attempt->sample_count == 0)
        return fails_by_known_event(attempt);
    const struct nettrace_event *first = &attempt->samples[0]->event;
    const struct check_kind *kind = (const struct check_kind *)attempt->expectation->kind;
    if (kind->reads_unnamed_fields && fails_by_members(attempt, &first->type->payload, ""))
        return true;
    return fails_by_one_event(attempt) || fails_by_all_events(attempt) ||
           fails_by_any_field(attempt, first, true) || fails_by_any_field(attempt, first, false);
}

static void keep_sample(struct check_context *check, void *state,
                        const struct nettrace_event *event)
{
    struct attempt *attempt = state;
    struct held_event *held = check_hold_event(check, event);
    if (held && attempt->sample_count == MOST_SAMPLES)
        check_release_event(check, attempt->samples[--attempt->sample_count]);
    if (held)
        attempt->samples[attempt->sample_count++] = held;
}

static void add_proof(struct result *result, const char *check, const struct node *place,
                      const char *claim, const char *how)
{
    result_add_proof(result, (struct proof){check, place->line, place->column, claim, how});
}

void proof_of_expectation(const struct judge_context *judging,
                          const struct expectation *expectation)
{
    size_t session =
        scenario_find_session(judging->recording->test_case, expectation->selectors->session);
    struct attempt attempt = {*judging, expectation,
                              .session_trace = &judging->session_trace[session]};
    attempt.base.words.items = attempt.words;
    gather_words(node_get(expectation->source, expectation->kind->key), &attempt.base.words);
    if (!check_visit_selected(&attempt.judging, expectation, keep_sample, &attempt))
        return;
    const struct conditions *claims = &expectation->assertions;
    const struct nettrace_event *first = attempt.sample_count ? &attempt.samples[0]->event : NULL;
    bool fails_already = fails(&attempt, attempt.base, "nothing is changed");
    if (claims->count == 0)
        add_proof(judging->result, expectation->name, expectation->place, "",
                  fails_already || fails_somehow(&attempt) ? attempt.how.message : "");
    // With no event, the conditions on fields were never tested.
    bool claims_ran = first || !expectation->is_universal;
    for (size_t i = 0; claims_ran && i < claims->count; i++) {
        const char *field = claims->items[i].key->text;
        add_proof(judging->result, expectation->name, expectation->place, field,
                  fails_already || fails_by_edit(&attempt, first, field) ? attempt.how.message
                                                                         : "");
    }
    for (size_t i = 0; i < attempt.sample_count; i++)
        free(attempt.samples[i]);
}

// Whether the matcher rejects some other value of the record's key.
static bool can_differ(const struct matcher *matcher, const struct record *record, const char *key)
{
    const char *words[MOST_WORDS];
    struct edit edit = {key, 0};
    struct alteration alteration = {.edits = &edit, .edit_count = 1, .words.items = words};
    bool differs = false;
    gather_words(matcher_node(matcher), &alteration.words);
    for (; !differs && edit.choice < alteration_choices(&alteration); edit.choice++) {
        struct record edited = {0};
        alteration_edit_record(&alteration, record, &edited);
        const char *value = record_get(&edited, key);
        differs =
            (value || matcher_allows_missing(matcher)) && !matcher_matches_text(matcher, value);
        record_free(&edited);
    }
    return differs;
}

static void prove_outcome(struct recorded_step altered, const char *how, struct result *result)
{
    struct result scratch = {0};
    replies_judge(&altered, &scratch);
    add_proof(result, step_name(&altered.step), altered.step.place, "",
              scratch.outcome == OUTCOME_FAIL ? how : "");
    result_free(&scratch);
}

void proof_of_step(const struct recorded_step *recorded, struct result *result)
{
    const struct step *step = &recorded->step;
    ARRAY_FOR_EACH(const struct condition, claim, &step->reply)
        add_proof(result, step_name(step), step->place, claim->key->text,
                  can_differ(claim->matcher, &recorded->reply, claim->key->text)
                      ? "the reply is changed"
                      : "");
    if (step->until_is_required)
        prove_outcome((struct recorded_step){*step, recorded->reply, .seen = 0},
                      "the live stream shows nothing", result);
    if (step->kind == STEP_STILL_PAUSED)
        prove_outcome((struct recorded_step){*step, .has_started = true}, "the runtime starts",
                      result);
}

void proof_of_exit(const struct recording *recording, struct result *result)
{
    const struct matcher *wanted = recording->test_case->exit;
    struct record ending = {0};
    record_set(&ending, "status", text_string(&recording->ending.status));
    if (wanted)
        add_proof(result, "process", node_get_key(recording->test_case->document, "exit"), "",
                  can_differ(wanted, &ending, "status") ? "the exit status is changed" : "");
    record_free(&ending);
}
