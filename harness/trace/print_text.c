// Prints events as text for people.
#include "trace/emit.h"
#include "trace/print.h"

#include <string.h>

static void print_activity(struct text *text, const char *opening, const struct nettrace_guid *guid,
                           uint32_t process)
{
    if (nettrace_guid_is_zero(guid))
        return;
    char shown[NETTRACE_PATH_TEXT_SIZE];
    if (!nettrace_activity_path(guid, process, shown))
        nettrace_guid_format(guid, shown);
    text_append(text, opening);
    text_append(text, shown);
    text_append_char(text, ')');
}

static void end_piece(struct printed_type *printed)
{
    printed->text.failed |= !ARRAY_PUSH(&printed->text_ends, printed->text.length);
}

// NULL when memory runs out.
static const struct printed_type *plan_type(struct nettrace_printer *printer,
                                            const struct nettrace_type *type)
{
    struct printed_type *printed = nettrace_printed_type(printer, type);
    if (!printed)
        return NULL;
    struct text *text = &printed->text;
    if (text->length > 0)
        return text->failed ? NULL : printed;
    text_append(text, "  ");
    text_append_safely(text, type->provider);
    text_append_char(text, '/');
    text_append_safely(text, type->name);
    end_piece(printed);
    for (size_t i = 0; i < type->payload.member_count; i++) {
        text_append_char(text, ' ');
        text_append_safely(text, type->payload.members[i].name);
        text_append_char(text, '=');
        end_piece(printed);
    }
    return text->failed ? NULL : printed;
}

static void print_payload(struct nettrace_printer *printer, const struct printed_type *type,
                          const struct nettrace_event *event)
{
    struct text *text = &printer->output;
    struct error error;
    bool decoded = nettrace_payload_decode(&printer->payload, event, &error);
    const struct nettrace_value *root = &printer->payload.root;
    const size_t *ends = type->text_ends.items;
    for (size_t i = 0; i < root->children.count; i++) {
        text_append_bytes(text, type->text.bytes + ends[i], ends[i + 1] - ends[i]);
        nettrace_value_format(&root->children.items[i], text);
    }
    if (!decoded)
        text_format_safely(text, " (error: %s)", error.message);
    size_t first = decoded ? printer->payload.used : 0;
    if (first < event->payload_size) {
        text_append(text, first > 0 ? " (more bytes " : " (bytes ");
        nettrace_print_bytes(text, event, first);
        text_append_char(text, ')');
    }
}

static void format_stack(const struct nettrace_printer *printer, const struct nettrace_event *event,
                         struct text *text)
{
    for (size_t i = 0; i < event->stack_depth; i++) {
        const char *name =
            nettrace_methods_find_in(printer->methods, event->process, event->stack[i]);
        text_append(text, "                        at 0x");
        text_append_number(text, event->stack[i], 16);
        if (name) {
            text_append_char(text, ' ');
            text_append_safely(text, name);
        }
        text_append_char(text, '\n');
    }
}

// Moves what has been put from `start` to `end` to the right of a column.
static char *align_right(char *start, char *end, size_t width)
{
    size_t length = (size_t)(end - start);
    if (length >= width)
        return end;
    memmove(start + width - length, start, length);
    memset(start, ' ', width - length);
    return start + width;
}

void nettrace_print_text(struct nettrace_printer *printer, const struct nettrace_event *event)
{
    struct text *text = &printer->output;
    const struct printed_type *type = plan_type(printer, event->type);
    char *at = type ? emit_reserve(text, (size_t)4 * EMIT_NUMBER_ROOM) : NULL;
    if (!at) {
        text->failed = true;
        return;
    }
    double milliseconds = nettrace_milliseconds(printer->header, event->timestamp);
    at = PUT_LITERAL(align_right(at, put_milliseconds(at, milliseconds), 12), " ");
    emit_commit(text, align_right(at, put_decimal(at, event->thread), 7));
    text_append_bytes(text, type->text.bytes, type->text_ends.items[0]);
    print_payload(printer, type, event);
    print_activity(text, " (activity ", &event->activity, event->process);
    print_activity(text, " (related ", &event->related_activity, event->process);
    for (size_t i = 0; i < event->label_count; i++) {
        text_format_safely(text, " (%s ", event->labels[i].key);
        text_append_quoted(text, event->labels[i].value, strlen(event->labels[i].value));
        text_append_char(text, ')');
    }
    text_append_char(text, '\n');
    if (printer->methods && event->stack_depth > 0)
        nettrace_print_stack(printer, event, format_stack);
}
