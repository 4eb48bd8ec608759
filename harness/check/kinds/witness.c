// The events agree with the facts that an independent source has written down.
#include "base/file.h"
#include "check/context.h"
#include "check/facts.h"
#include "check/replies.h"

#include <string.h>

enum {
    LARGEST_FILE = 16 * 1024 * 1024,
    LONGEST_SHOWN = 200,
};

// Which of the two sides may hold what the other lacks.
enum unmatched {
    UNMATCHED_NONE = 0,
    UNMATCHED_EVENTS = 1,
    UNMATCHED_FACTS = 2,
    UNMATCHED_BOTH = UNMATCHED_EVENTS | UNMATCHED_FACTS,
};

struct witness {
    const char *file, *text, *kind;
    const char *items; // an array field, each of whose items stands for an event; may be NULL
    struct names by, same;
    unsigned unmatched;
};

struct comparison {
    bool can_compare;
    struct facts facts;
    uint64_t compared;
    size_t item;
};

static bool parse(const struct loader *loader, const struct node *body,
                  struct expectation *expectation, struct error *error)
{
    struct witness *witness = expectation->details;
    if (!expectation_parse_selection(
            loader, body,
            KEYS("of", SELECTOR_KEYS, "file", "text", "facts", "items", "by", "same", "unmatched"),
            "of", expectation->selectors, error))
        return false;
    if (!node_get(body, "file") == !node_get(body, "text"))
        return NODE_FAIL(body, error, "`witness` takes its facts from either `file` or `text`");
    if (!node_as_text(node_get(body, "file"), &witness->file, error) ||
        !node_as_text(node_get(body, "text"), &witness->text, error))
        return false;
    if (witness->file && !node_get(body, "file")->had_variable)
        return NODE_FAIL(node_get(body, "file"), error,
                         "name the file from the case's folder, as in \"${dir}/%s\"",
                         witness->file);
    if (!node_require(body, "facts", error) ||
        !node_as_text(node_get(body, "facts"), &witness->kind, error))
        return false;
    if (!expectation_parse_field(loader, expectation, node_get(body, "items"), &witness->items,
                                 error))
        return false;
    const struct selector *selector = witness->items ? NULL : expectation->selectors;
    if (!check_parse_fields(loader, selector, node_get(body, "by"), &witness->by, error) ||
        !check_parse_fields(loader, selector, node_get(body, "same"), &witness->same, error))
        return false;
    return node_as_choice(node_get(body, "unmatched"), KEYS("none", "events", "facts", "both"),
                          &witness->unmatched, error);
}

static void describe(const struct expectation *expectation, struct text *expected)
{
    const struct witness *witness = expectation->details;
    selector_describe(expectation->selectors, expected);
    text_format(expected, " agrees with the witness's %s facts", witness->kind);
    for (size_t i = 0; i < witness->by.count; i++)
        text_format(expected, "%s%s", i > 0 ? " and " : " of the same ", witness->by.items[i]);
    if (witness->by.count == 0)
        text_append(expected, ", in order");
}

static bool load_facts(struct check_context *check, struct comparison *comparison)
{
    const struct witness *witness = check->expectation->details;
    struct text content = {0};
    struct error error;
    bool is_read = !witness->file || file_read_text(witness->file, LARGEST_FILE, &content, &error);
    is_read = is_read &&
              facts_parse(&comparison->facts, witness->file ? text_string(&content) : witness->text,
                          witness->kind, &witness->by, &check->arena, &error);
    text_free(&content);
    if (is_read)
        return true;
    check->lacked_input = true;
    check_record_text(check, "missing", "facts");
    check_fail(check, NULL, "the witness's facts cannot be read: %s", error.message);
    return false;
}

// The field of the current item. It is valid until the next call.
static const char *path_of(struct check_context *check, const struct comparison *comparison,
                           const char *field)
{
    const struct witness *witness = check->expectation->details;
    if (!witness->items || field[0] == '$')
        return field;
    text_truncate(&check->scratch, 0);
    text_format(&check->scratch, "%s.%zu.%s", witness->items, comparison->item, field);
    return text_string(&check->scratch);
}

static void compare_field(struct check_context *check, struct comparison *comparison,
                          const struct nettrace_event *event, const struct field_matcher *seen)
{
    const char *path = path_of(check, comparison, seen->key->text);
    struct actual_value value;
    if (!check_read(check, event, path, &value) || matcher_matches(seen->matcher, &value))
        return;
    struct text shown = {0}, wanted = {0};
    field_append(&check->fields, event, path, &shown);
    check_append_matcher(check, event, path, matcher_node(seen->matcher), &wanted);
    check_record_field(check, event, path, seen->key->text);
    check_fail(check, event, "%s is %.*s in %s, and the witness saw %.*s", path, LONGEST_SHOWN,
               text_string(&shown), event->type->name, LONGEST_SHOWN, text_string(&wanted));
    text_free(&shown);
    text_free(&wanted);
}

static void compare_fields(struct check_context *check, struct comparison *comparison,
                           const struct nettrace_event *event, const struct fact *fact)
{
    const struct witness *witness = check->expectation->details;
    comparison->compared++;
    for (size_t i = 0; witness->same.count == 0 && i < fact->fields.count; i++)
        compare_field(check, comparison, event, &fact->fields.items[i]);
    for (size_t i = 0; i < witness->same.count; i++) {
        const struct field_matcher *seen =
            field_matchers_find(&fact->fields, witness->same.items[i]);
        if (seen) {
            compare_field(check, comparison, event, seen);
            continue;
        }
        check_record_problem(check, "incomplete fact");
        check_fail(check, event, "the witness does not give %s in %s", witness->same.items[i],
                   fact->line);
    }
}

static void compare_one(struct check_context *check, struct comparison *comparison,
                        const struct nettrace_event *event)
{
    const struct witness *witness = check->expectation->details;
    text_truncate(&check->key, 0);
    for (size_t i = 0; i < witness->by.count; i++) {
        struct actual_value value;
        if (!check_read(check, event, path_of(check, comparison, witness->by.items[i]), &value))
            return;
        facts_append_key(&check->key, value);
    }
    if (!check_had_memory(check, !check->key.failed))
        return;
    bool is_repeat = false;
    const struct fact *fact = facts_take(&comparison->facts, &check->key, &is_repeat);
    if (fact && (!is_repeat || witness->unmatched != UNMATCHED_NONE)) {
        compare_fields(check, comparison, event, fact);
    } else if (!(witness->unmatched & UNMATCHED_EVENTS)) {
        check_record_problem(check, "unmatched event");
        check_fail(check, event, "%s has no match among the witness's %zu facts", event->type->name,
                   comparison->facts.all.count);
    }
}

static void on_event(struct check_context *check, void *state, const struct nettrace_event *event)
{
    const struct witness *witness = check->expectation->details;
    struct comparison *comparison = state;
    if (check->event_count == 0)
        comparison->can_compare = load_facts(check, comparison);
    struct actual_value items = {.item_count = 1};
    if (!comparison->can_compare ||
        (witness->items && !check_read(check, event, witness->items, &items)))
        return;
    for (comparison->item = 0; comparison->item < items.item_count; comparison->item++)
        compare_one(check, comparison, event);
}

static void finish(struct check_context *check, void *state)
{
    const struct witness *witness = check->expectation->details;
    const struct comparison *comparison = state;
    ARRAY_FOR_EACH(const struct fact, fact, &comparison->facts.all) {
        if (fact->is_taken || (witness->unmatched & UNMATCHED_FACTS))
            continue;
        check_record_problem(check, "unmatched fact");
        check_fail(check, NULL, "no event for what the witness saw: %s", fact->line);
    }
    if (comparison->compared > 0 || check_has_failed(check))
        return;
    check_record_problem(check, "nothing compared");
    check_fail(check, NULL, "no event matches any of the witness's %zu facts",
               comparison->facts.all.count);
}

static void release(void *state)
{
    struct comparison *comparison = state;
    facts_free(&comparison->facts);
}

const struct check_kind witness_check = {
    .syntax = {"witness", sizeof(struct witness), .parse = parse},
    .state_size = sizeof(struct comparison),
    .describe = describe,
    .on_event = on_event,
    .finish = finish,
    .release = release,
    .reads_unnamed_fields = true};
