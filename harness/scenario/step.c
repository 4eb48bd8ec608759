#include "scenario/step.h"

#include "base/number.h"
#include "base/suggest.h"
#include "ipc/reply.h"
#include "ipc/request.h"

#include <string.h>

enum {
    MOST_REPEATS = 100000,
    LONGEST_PAUSE_MS = 60000,
    DEFAULT_LEAK_ROUNDS = 10,
    MOST_LEAK_ROUNDS = 1000,
};

// In the order of enum step_kind.
static const char *const kind_keys[STEP_VERB + 1] = {"start",
                                                     "stop",
                                                     "stall",
                                                     "drain",
                                                     "abandon",
                                                     "accept",
                                                     "listen",
                                                     "unlisten",
                                                     "ipc",
                                                     "still-paused",
                                                     "wait",
                                                     "quit",
                                                     "file",
                                                     "tool",
                                                     "leaks",
                                                     "enable-tracepoint",
                                                     "disable-tracepoint",
                                                     NULL};
static const char *const modifier_keys[] = {"reply",  "as",         "repeat", "until", "when",
                                            "unless", "eventually", "rule",   NULL};

static bool append_hex(const struct node *node, struct text *payload, struct error *error)
{
    for (const char *at = node->text + strspn(node->text, " \n"); *at; at += strspn(at, " \n")) {
        int high = number_hex_digit(at[0]);
        int low = high < 0 ? -1 : number_hex_digit(at[1]);
        if (low < 0)
            return NODE_FAIL(node, error, "expected pairs of hexadecimal digits");
        text_append_char(payload, (char)(high << 4 | low));
        at += 2;
    }
    return true;
}

static bool append_payload_item(const struct node *item, struct text *payload, struct error *error)
{
    enum {
        ITEM_STRING = 4,
        ITEM_HEX
    };
    static const char *const kinds[] = {"u8", "u16", "u32", "u64", "string", "hex", NULL};
    unsigned kind = 0;
    const char *text = "";
    uint64_t number = 0;
    if (item->kind != NODE_MAPPING || item->count != 1)
        return NODE_FAIL(item, error, "expected one value with its type, such as {u32: 1}");
    if (!node_as_choice(item->keys[0], kinds, &kind, error) ||
        !node_as_text(item->items[0], &text, error))
        return false;
    if (kind == ITEM_HEX)
        return append_hex(item->items[0], payload, error);
    if (kind == ITEM_STRING) {
        ipc_append_string(payload, text);
        return true;
    }
    size_t size = (size_t)1 << kind;
    if (!node_as_number(item->items[0], 0, UINT64_MAX >> (64 - 8 * size), &number, error))
        return false;
    ipc_append_number(payload, number, size);
    return true;
}

static bool corrupt_message(const struct node *body, struct text *message,
                            struct step_request *request, struct error *error)
{
    const char *magic = NULL;
    uint64_t size = message->length;
    uint64_t sent = message->length;
    if (!node_as_text(node_get(body, "magic"), &magic, error) ||
        !node_as_number(node_get(body, "size"), 0, UINT16_MAX, &size, error) ||
        !node_as_number(node_get(body, "send"), 0, message->length, &sent, error))
        return false;
    if (magic) {
        memset(message->bytes, 0, IPC_MAGIC_SIZE);
        memcpy(message->bytes, magic, strnlen(magic, IPC_MAGIC_SIZE));
    }
    message->bytes[IPC_MAGIC_SIZE] = (char)size;
    message->bytes[IPC_MAGIC_SIZE + 1] = (char)(size >> 8);
    request->malformed = magic || size != message->length || sent != message->length;
    text_truncate(message, (size_t)sent);
    return true;
}

static bool parse_command(const struct node *node, struct step_request *request,
                          struct error *error)
{
    uint64_t code;
    if (!node_as_text(node, &request->command_name, error))
        return false;
    if (number_parse_unsigned(node->text, &code) && code <= UINT16_MAX) {
        request->command = (uint16_t)code;
        return true;
    }
    return ipc_command_find(node->text, &request->command, error) || NODE_FAIL_WRAP(node, error);
}

static bool parse_request(const struct loader *loader, const struct node *body, struct step *step,
                          struct error *error)
{
    static const char *const keys[] = {"command", "port", "payload", "magic",
                                       "size",    "send", "hold",    NULL};
    struct step_request *request = &step->request;
    const struct node *items = node_get(body, "payload");
    step->port = node_get(body, "port");
    if (body->kind == NODE_MAPPING &&
        (!node_expect_keys(body, keys, error) || !node_require(body, "command", error)))
        return false;
    if (!parse_command(body->kind == NODE_MAPPING ? node_get(body, "command") : body, request,
                       error) ||
        !node_as_text(step->port, NULL, error) ||
        !node_as_flag(node_get(body, "hold"), &request->hold, error))
        return false;
    struct text payload = {0};
    struct text message = {0};
    bool parsed = true;
    for (size_t i = 0; parsed && i < node_item_count(items); i++)
        parsed = append_payload_item(node_item(items, i), &payload, error);
    if (parsed && !ipc_append_message(&message, request->command, &payload, error))
        parsed = NODE_FAIL_WRAP(body, error);
    parsed = parsed && corrupt_message(body, &message, request, error);
    request->size = message.length;
    request->bytes = arena_copy(loader->arena, message.bytes, message.length);
    text_free(&payload);
    text_free(&message);
    return request->bytes ? parsed : FAIL_MEMORY(error);
}

// A verb, a key or a name goes to the agent unquoted.
static bool expect_word(const struct node *node, struct error *error)
{
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
    if (!node || (*node->text && node->text[strspn(node->text, allowed)] == '\0'))
        return true;
    return NODE_FAIL(node, error, "'%s' must be letters, digits, - and _%s", node->text,
                     strchr(node->text, '=') ? "; write a verb as `gc: {count: 3}`" : "");
}

static bool parse_arguments(const struct node *body, struct step *step, struct error *error)
{
    if (body && is_code_step(step->place, body)) {
        step->arguments = body->kind == NODE_MAPPING ? body : NULL;
        return code_step_parse(body, &step->code, error);
    }
    step->arguments = body;
    if (!node_expect_mapping(body, error)) {
        // A verb takes a mapping, so this may be one of the harness's own steps, mistyped.
        struct suggestion suggestion = {.typed = step->place->text};
        for (size_t i = 0; kind_keys[i]; i++)
            suggestion_offer(&suggestion, kind_keys[i]);
        suggestion_add_to_error(&suggestion, error);
        return false;
    }
    bool parsed = expect_word(step->place, error);
    for (size_t i = 0; parsed && body && i < body->count; i++)
        parsed = expect_word(body->keys[i], error) && node_as_text(body->items[i], NULL, error);
    return parsed;
}

static bool parse_file(const struct node *body, struct step *step, struct error *error)
{
    static const char *const keys[] = {"name", "records", NULL};
    static const char *const record_keys[] = {"from", "size-at", NULL};
    const struct node *records = node_get(body, "records");
    if (body->kind != NODE_MAPPING)
        return node_as_text(body, &step->glob, error);
    step->records.is_wanted = records != NULL;
    if (!node_expect_keys(body, keys, error) || !node_require(body, "name", error) ||
        !node_as_text(node_get(body, "name"), &step->glob, error))
        return false;
    if (!node_expect_keys(records, record_keys, error) ||
        !node_as_number(node_get(records, "from"), 0, UINT32_MAX, &step->records.from, error))
        return false;
    return node_as_number(node_get(records, "size-at"), 0, UINT16_MAX, &step->records.size_at,
                          error);
}

static bool parse_leaks(const struct node *body, struct step *step, struct error *error)
{
    static const char *const keys[] = {"steps", "rounds", NULL};
    step->leaks.rounds = DEFAULT_LEAK_ROUNDS;
    if (!node_expect_keys(body, keys, error) ||
        !node_as_number(node_get(body, "steps"), 1, UINT16_MAX, &step->leaks.steps, error))
        return false;
    return node_as_number(node_get(body, "rounds"), 1, MOST_LEAK_ROUNDS, &step->leaks.rounds,
                          error);
}

static bool parse_body(const struct loader *loader, const struct node *body, struct step *step,
                       struct error *error)
{
    if (step->kind == STEP_VERB)
        return parse_arguments(body, step, error);
    if (step->kind == STEP_LEAKS)
        return parse_leaks(body, step, error);
    if (step->kind == STEP_QUIT)
        return !body || body->is_empty || (body->kind == NODE_MAPPING && body->count == 0) ||
               NODE_FAIL(body, error, "`quit` takes nothing");
    if (!body)
        return NODE_FAIL(step->place, error, "`%s` needs a value", step->place->text);
    switch (step->kind) {
    case STEP_IPC:
        return parse_request(loader, body, step, error);
    case STEP_STILL_PAUSED:
    case STEP_WAIT:
        return node_as_number(body, 1, LONGEST_PAUSE_MS, &step->ms, error);
    case STEP_FILE:
        return parse_file(body, step, error);
    case STEP_TOOL:
        step->command = body;
        if (body->kind != NODE_LIST || body->count == 0)
            return NODE_FAIL(body, error, "expected a program and its arguments, as a list");
        return node_add_names(body, loader->arena, &step->words, error);
    case STEP_ENABLE_TRACEPOINT:
    case STEP_DISABLE_TRACEPOINT:
        return node_as_text(body, &step->tracepoint, error);
    case STEP_ACCEPT:
    case STEP_LISTEN:
    case STEP_UNLISTEN:
        step->port = body;
        return node_as_text(body, NULL, error);
    default:
        step->session = body;
        return node_as_text(body, NULL, error);
    }
}

static bool parse_until(const struct loader *loader, const struct node *item, struct step *step,
                        struct error *error)
{
    static const char *const keys[] = {"of",     "where",    "count",    "session",
                                       "thread", "required", "in-order", NULL};
    const struct node *until = node_get(item, "until");
    if (!until)
        return true;
    if (!node_expect_keys(until, keys, error) || !node_require(until, "of", error) ||
        !node_require(until, "count", error) || !node_require(item, "repeat", error))
        return false;
    if (!node_as_number(node_get(until, "count"), 1, UINT32_MAX, &step->until_count, error) ||
        !node_as_flag(node_get(until, "required"), &step->until_is_required, error) ||
        !node_as_flag(node_get(until, "in-order"), &step->until_in_order, error))
        return false;
    if (!selector_parse(loader, node_get(until, "of"), until, &step->until, error))
        return false;
    for (size_t i = 0; i < step->until.where.count; i++) {
        const struct node *key = step->until.where.items[i].key;
        if (strcmp(key->text, "$top") == 0 || text_ends_with(key->text, FIELD_METHOD_SUFFIX))
            return NODE_FAIL(key, error, "`until` cannot use %s: a live stream has no method names",
                             key->text);
    }
    return true;
}

static bool parse_name(const struct node *node, struct step *step, struct error *error)
{
    if (node && strlen(node->text) > NAME_LENGTH_LIMIT)
        return NODE_FAIL(node, error, "a step's name may have %d characters", NAME_LENGTH_LIMIT);
    return expect_word(node, error) && node_as_text(node, &step->name, error);
}

static bool parse_reply(const struct loader *loader, const struct node *node, struct step *step,
                        struct error *error)
{
    static const char *const booleans[] = {"true", "false", NULL};
    const char *statuses[32] = {step->kind == STEP_VERB ? "ok" : "OK"};
    statuses[1] = step->kind == STEP_VERB ? NULL : "closed";
    for (size_t i = 0; ipc_errors[i].name && i + 3 < COUNT_OF(statuses); i++)
        statuses[i + 2] = ipc_errors[i].name;
    if (step->kind == STEP_LEAKS && !node) {
        static const char no_leak[] = "leaked: none";
        node =
            node_parse(step->place->source->path, no_leak, strlen(no_leak), loader->arena, error);
        if (!node)
            return false;
    }
    if (!field_matchers_parse(node, loader->arena, &step->reply, error))
        return false;
    ARRAY_FOR_EACH(const struct field_matcher, field_matcher, &step->reply) {
        bool is_status = strcmp(field_matcher->key->text, "status") == 0;
        if (!literal_expect_spelling(field_matcher->matcher, is_status ? statuses : booleans,
                                     error))
            return false;
    }
    return true;
}

bool step_parse(const struct loader *loader, const struct node *item, struct step *step,
                struct error *error)
{
    *step = (struct step){.source = item, .repeat = 1};
    const struct node *body = NULL;
    if (item->kind == NODE_SCALAR && !item->is_empty)
        step->place = item;
    for (size_t i = 0; item->kind == NODE_MAPPING && i < item->count; i++) {
        const struct node *key = item->keys[i];
        if (modifier_keys[text_index_in(key->text, modifier_keys)])
            continue;
        if (step->place) {
            node_error(key, error, "unknown key '%s' in a '%s' step", key->text, step->place->text);
            suggest_from_list(key->text, modifier_keys, error);
            return false;
        }
        step->place = key;
        body = item->items[i];
    }
    if (!step->place)
        return NODE_FAIL(item, error, "expected a step, such as `gc: {count: 3}`");
    step->kind = (enum step_kind)text_index_in(step->place->text, kind_keys);
    if (!parse_body(loader, body, step, error) || !parse_name(node_get(item, "as"), step, error))
        return false;
    if (!node_as_number(node_get(item, "repeat"), 1, MOST_REPEATS, &step->repeat, error) ||
        !node_as_number(node_get(item, "eventually"), 1, LONGEST_PAUSE_MS, &step->eventually_ms,
                        error))
        return false;
    if (!parse_reply(loader, node_get(item, "reply"), step, error) ||
        !requirements_parse(loader->definitions, item, "when", loader->arena, &step->requirements,
                            error))
        return false;
    if (step->kind == STEP_FILE && step->reply.count == 0 && !step->name)
        return NODE_FAIL(step->place, error,
                         "this step can never fail; to require the file, add `reply: {count: 1}`");
    return parse_until(loader, item, step, error);
}

const char *step_name(const struct step *step)
{
    return step->name ? step->name : step->place->text;
}

bool step_is_check(const struct step *step)
{
    return step->reply.count > 0 || step->until_is_required || step->kind == STEP_STILL_PAUSED;
}

bool step_check_spelling(const struct definitions *definitions, const struct step *step,
                         struct error *error)
{
    const struct node *keys = node_get(definitions->verbs, step->place->text);
    if (!keys) {
        struct suggestion suggestion = {.typed = step->place->text};
        for (size_t i = 0; i < definitions->verbs->count; i++)
            suggestion_offer(&suggestion, definitions->verbs->keys[i]->text);
        for (size_t i = 0; kind_keys[i]; i++)
            suggestion_offer(&suggestion, kind_keys[i]);
        return !suggestion.best || NODE_FAIL_SUGGEST(step->place, &suggestion, error,
                                                     "unknown verb '%s'", suggestion.typed);
    }
    for (size_t i = 0; step->arguments && i < step->arguments->count; i++) {
        const struct node *key = step->arguments->keys[i];
        struct suggestion suggestion = {.typed = key->text};
        for (size_t j = 0; j < keys->count; j++)
            suggestion_offer(&suggestion, keys->items[j]->text);
        if (suggestion.best && !node_contains(keys, key->text))
            return NODE_FAIL_SUGGEST(key, &suggestion, error, "`%s` has no key '%s'",
                                     step->place->text, key->text);
    }
    return true;
}
