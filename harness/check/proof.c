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

struct prover {
    struct judge_context judge;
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

static bool fails(struct prover *prover, struct alteration alteration, const char *how)
{
    struct result scratch = {0};
    alteration.words = prover->base.words;
    prover->judge.result = &scratch;
    prover->session_trace->alteration = &alteration;
    bool has_failed = check_run(&prover->judge, prover->expectation);
    prover->session_trace->alteration = NULL;
    prover->judge.result = NULL;
    result_free(&scratch);
    if (has_failed)
        error_set(&prover->how, "%s", how);
    return has_failed;
}

// In one event, or with NULL in all.
static bool fails_by_edit(struct prover *prover, const struct nettrace_event *event,
                          const char *field)
{
    struct error how;
    error_set(&how, "%s is changed", field);
    for (struct edit edit = {field, 0}; edit.choice < alteration_choices(&prover->base);
         edit.choice++) {
        if (fails(prover, (struct alteration){.event = event, .edits = &edit, .edit_count = 1},
                  how.message))
            return true;
    }
    return false;
}

static bool fails_by_any_field(struct prover *prover, const struct nettrace_event *sample,
                               bool edits_all)
{
    struct field_reader fields = {.session_trace = prover->session_trace};
    bool has_failed = false;
    for (size_t i = 0; !has_failed && i < prover->base.words.count; i++) {
        const char *word = prover->words[i];
        has_failed = *word && !field_read(&fields, sample, word).missing &&
                     fails_by_edit(prover, edits_all ? NULL : sample, word);
    }
    field_reader_free(&fields);
    return has_failed;
}

// Each field of the object, and of an array's first item. `path` has the object's, with its dot.
static bool fails_by_members(struct prover *prover, const struct nettrace_field *object,
                             const char *path)
{
    FOR_EACH(const struct nettrace_field, member, object->members, object->member_count) {
        char name[256];
        bool has_items = member->encoding == NETTRACE_AS_ARRAY && member->members->member_count > 0;
        snprintf(name, sizeof name, "%s%s%s", path, member->name, has_items ? ".0." : "");
        if (has_items ? fails_by_members(prover, member->members, name)
                      : fails_by_edit(prover, NULL, name))
            return true;
    }
    return false;
}

static bool fails_by_one_event(struct prover *prover)
{
    const struct nettrace_event *first = &prover->samples[0]->event;
    if (fails(prover, (struct alteration){ALTER_DROP, .event = first}, "an event is dropped") ||
        fails(prover, (struct alteration){ALTER_REPEAT, first, .copies = 1}, "an event is doubled"))
        return true;
    for (size_t i = 1; i < prover->sample_count; i++) {
        if (fails(prover,
                  (struct alteration){ALTER_SWAP, first, .other = &prover->samples[i]->event},
                  "two events are swapped"))
            return true;
    }
    return false;
}

static bool fails_by_all_events(struct prover *prover)
{
    return fails(prover, (struct alteration){.kind = ALTER_DROP}, "the events are dropped") ||
           fails(prover, (struct alteration){.kind = ALTER_CUT_STACK}, "the stacks are empty") ||
           fails(prover, (struct alteration){.kind = ALTER_BLANK_STACK}, "the stacks are wrong") ||
           fails(prover, (struct alteration){ALTER_TIME_SCALE, .time_factor = 0.01},
                 "the events come much faster") ||
           fails(
               prover,
               (struct alteration){ALTER_REPEAT, &prover->samples[0]->event, .copies = MANY_COPIES},
               "an event comes many times");
}

// No fault gives an event another identity, or a frame a name that the trace lacks.
static bool is_unalterable(const struct prover *prover, const char *field)
{
    if (strcmp(field, "$top") == 0 || text_ends_with(field, FIELD_METHOD_SUFFIX))
        return prover->session_trace->methods.ranges.count == 0;
    return strcmp(field, "$name") == 0 || strcmp(field, "$provider") == 0 ||
           strcmp(field, "$id") == 0;
}

// Finds a value for each field of `where`, so that the selector picks the event.
static void fit_field_matchers(struct prover *prover, struct alteration *adding, struct edit *edits)
{
    const struct field_matchers *where = &prover->expectation->selectors->where;
    struct field_reader fields = {.session_trace = prover->session_trace};
    prover->session_trace->alteration = adding;
    for (size_t i = 0; i < where->count; i++) {
        struct edit *edit = &edits[adding->edit_count];
        struct field_matchers one = {&where->items[i], 1};
        if (field_matches(&fields, &one, adding->event) ||
            is_unalterable(prover, one.items->key->text))
            continue;
        *edit = (struct edit){one.items->key->text, 0};
        adding->edit_count++;
        while (!field_matches(&fields, &one, adding->event) &&
               edit->choice + 1 < alteration_choices(adding))
            edit->choice++;
    }
    prover->session_trace->alteration = NULL;
    field_reader_free(&fields);
}

static bool fails_by_adding(struct prover *prover, struct nettrace_type type)
{
    static const uint8_t blank[BLANK_PAYLOAD];
    const struct selector *selector = prover->expectation->selectors;
    if (!selector_names_type(selector, &type))
        return false;
    type.index = prover->session_trace->summary->types.count;
    struct nettrace_event event = {.type = &type,
                                   .offset = UINT64_MAX,
                                   .thread = prover->session_trace->agent_thread +
                                             (selector->thread == THREAD_OTHER),
                                   .payload = blank,
                                   .payload_size = sizeof blank};
    struct edit *edits = calloc(selector->where.count + 1, sizeof *edits);
    struct alteration adding = {ALTER_ADD, &event, .copies = 1, .edits = edits,
                                .words = prover->base.words};
    if (edits)
        fit_field_matchers(prover, &adding, edits);
    bool has_failed = fails(prover, adding, "an event is added");
    adding.copies = MANY_COPIES;
    has_failed = has_failed || fails(prover, adding, "many events are added");
    free(edits);
    return has_failed;
}

// Only an event that was seen, or one that exists and could have come, is added. Any other would
// make a dead check look live.
static bool fails_by_known_event(struct prover *prover)
{
    const struct definitions *definitions = prover->judge.options->definitions;
    for (size_t i = 0; i < prover->judge.recording->test_case->session_count; i++) {
        const struct nettrace_summary *summary = prover->judge.session_trace[i].summary;
        for (size_t j = 0; summary && j < summary->types.count; j++) {
            if (fails_by_adding(prover, *summary->types.items[j]))
                return true;
        }
    }
    const struct catalogue *catalogues[] = {&definitions->catalogue, &definitions->agent_events};
    for (size_t i = 0; i < COUNT_OF(catalogues); i++) {
        for (size_t j = catalogues[i]->events.count; j-- > 0;) {
            const struct catalogue_event *known = &catalogues[i]->events.items[j];
            if (!prover->expectation->tests_filter &&
                !scenario_can_receive(definitions, prover->judge.recording->test_case,
                                      prover->session_trace->session, known))
                continue;
            struct nettrace_type type = {.provider = known->provider,
                                         .name = known->name,
                                         .id = known->id,
                                         .version = known->version,
                                         .layout = NETTRACE_LAYOUT_PREFIX,
                                         .payload = known->payload,
                                         .pointer_size = sizeof(uint64_t)};
            if (fails_by_adding(prover, type))
                return true;
        }
    }
    return false;
}

static bool fails_somehow(struct prover *prover)
{
    if (prover->sample_count == 0)
        return fails_by_known_event(prover);
    const struct nettrace_event *first = &prover->samples[0]->event;
    const struct check_kind *kind = (const struct check_kind *)prover->expectation->kind;
    if (kind->reads_unnamed_fields && fails_by_members(prover, &first->type->payload, ""))
        return true;
    return fails_by_one_event(prover) || fails_by_all_events(prover) ||
           fails_by_any_field(prover, first, true) || fails_by_any_field(prover, first, false);
}

static void keep_sample(struct check_context *check, void *state,
                        const struct nettrace_event *event)
{
    struct prover *prover = state;
    struct held_event *held = check_hold_event(check, event);
    if (held && prover->sample_count == MOST_SAMPLES)
        check_release_event(check, prover->samples[--prover->sample_count]);
    if (held)
        prover->samples[prover->sample_count++] = held;
}

static void add_proof(struct result *result, const char *check, const struct node *place,
                      const char *assertion, const char *how)
{
    result_add_proof(result, (struct proof){check, place->line, place->column, assertion, how});
}

void proof_of_expectation(const struct judge_context *judge, const struct expectation *expectation)
{
    size_t session =
        scenario_find_session(judge->recording->test_case, expectation->selectors->session);
    struct prover prover = {*judge, expectation, .session_trace = &judge->session_trace[session]};
    prover.base.words.items = prover.words;
    gather_words(node_get(expectation->source, expectation->kind->key), &prover.base.words);
    if (!check_visit_selected(&prover.judge, expectation, keep_sample, &prover))
        return;
    const struct field_matchers *assertions = &expectation->assertions;
    const struct nettrace_event *first = prover.sample_count ? &prover.samples[0]->event : NULL;
    bool fails_already = fails(&prover, prover.base, "nothing is changed");
    if (assertions->count == 0)
        add_proof(judge->result, expectation->name, expectation->place, "",
                  fails_already || fails_somehow(&prover) ? prover.how.message : "");
    // With no event, the conditions on fields were never tested.
    bool were_tested = first || !expectation->applies_to_every_trace;
    for (size_t i = 0; were_tested && i < assertions->count; i++) {
        const char *field = assertions->items[i].key->text;
        add_proof(judge->result, expectation->name, expectation->place, field,
                  fails_already || fails_by_edit(&prover, first, field) ? prover.how.message : "");
    }
    for (size_t i = 0; i < prover.sample_count; i++)
        free(prover.samples[i]);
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
    ARRAY_FOR_EACH(const struct field_matcher, assertion, &step->reply)
        add_proof(result, step_name(step), step->place, assertion->key->text,
                  can_differ(assertion->matcher, &recorded->reply, assertion->key->text)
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
    struct record exit_record = {0};
    record_set(&exit_record, "status", text_string(&recording->exit_info.status));
    if (wanted)
        add_proof(result, "process", node_get_key(recording->test_case->document, "exit"), "",
                  can_differ(wanted, &exit_record, "status") ? "the exit status is changed" : "");
    record_free(&exit_record);
}
