// Prints events as text for people.
#include "trace/print.h"

#include <inttypes.h>
#include <string.h>

void nettrace_print_bytes(struct text *text, const struct nettrace_event *event, size_t first)
{
    static const char digits[] = "0123456789abcdef";
    for (size_t i = first; i < event->payload_size; i++) {
        char pair[] = {digits[event->payload[i] >> 4], digits[event->payload[i] & 15]};
        text_append_bytes(text, pair, sizeof pair);
    }
}

static void print_activity(struct text *text, const char *name, const struct nettrace_guid *guid,
                           uint32_t process)
{
    if (nettrace_guid_is_zero(guid))
        return;
    char shown[NETTRACE_PATH_TEXT_SIZE];
    if (!nettrace_activity_path(guid, process, shown))
        nettrace_guid_format(guid, shown);
    text_format(text, " (%s %s)", name, shown);
}

static void print_payload(struct nettrace_printer *printer, const struct nettrace_event *event)
{
    struct text *text = &printer->output;
    struct error error;
    bool decoded = nettrace_payload_decode(&printer->payload, event, &error);
    const struct nettrace_value *root = &printer->payload.root;
    for (size_t i = 0; i < root->children.count; i++) {
        text_append_char(text, ' ');
        text_append_safely(text, root->children.items[i].field->name);
        text_append_char(text, '=');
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

void nettrace_print_text(struct nettrace_printer *printer, const struct nettrace_event *event)
{
    struct text *text = &printer->output;
    text_format(text, "%12.6f %7" PRIu64 "  ",
                nettrace_milliseconds(printer->header, event->timestamp), event->thread);
    text_append_safely(text, event->type->provider);
    text_append_char(text, '/');
    text_append_safely(text, event->type->name);
    print_payload(printer, event);
    print_activity(text, "activity", &event->activity, event->process);
    print_activity(text, "related", &event->related_activity, event->process);
    for (size_t i = 0; i < event->label_count; i++) {
        text_format_safely(text, " (%s ", event->labels[i].key);
        text_append_quoted(text, event->labels[i].value, strlen(event->labels[i].value));
        text_append_char(text, ')');
    }
    text_append_char(text, '\n');
    for (size_t i = 0; printer->methods && i < event->stack_depth; i++) {
        const char *name =
            nettrace_methods_find_in(printer->methods, event->process, event->stack[i]);
        text_format(text, "%24sat 0x%" PRIx64 "%s", "", event->stack[i], name ? " " : "");
        text_append_safely(text, name ? name : "");
        text_append_char(text, '\n');
    }
}
