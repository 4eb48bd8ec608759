// Reads the providers and events of a manifest. A manifest may use a name before it defines it, so
// the whole document is read first, and then each kind of thing after the kinds that it refers to.
#include "base/file.h"
#include "base/suggest.h"
#include "manifest/scope.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_FILE = 16 << 20,
    MOST_PROVIDERS = 256,
};

typedef bool element_reader(struct scope *scope, const struct xml_element *element);

static bool read_all(struct scope *scope, const struct xml_element *top, const char *name,
                     element_reader *read)
{
    XML_FOR_EACH(element, top, name) {
        if (!read(scope, element))
            return false;
    }
    return true;
}

static const char *attribute_or(const struct xml_element *element, const char *name,
                                const char *otherwise)
{
    const char *value = xml_attribute(element, name);
    return value ? value : otherwise;
}

static bool read_keyword(struct scope *scope, const struct xml_element *element)
{
    struct manifest_provider *provider = scope->provider;
    struct manifest_keyword keyword = {.line = element->line};
    if (!scope_text(scope, element, "name", &keyword.name) ||
        !scope_number(scope, element, "mask", UINT64_MAX, &keyword.mask))
        return false;
    size_t index = provider->keywords.count;
    if (!map_insert(&provider->keyword_indexes, keyword.name, strlen(keyword.name), index))
        return FAIL_MEMORY(scope->error);
    return ARRAY_PUSH(&provider->keywords, keyword) || FAIL_MEMORY(scope->error);
}

static bool reject_keyword(struct scope *scope, const struct xml_element *element, const char *name)
{
    if (!name)
        return FAIL_MEMORY(scope->error);
    struct suggestion suggestion = {.typed = name};
    ARRAY_FOR_EACH(const struct manifest_keyword, keyword, &scope->provider->keywords)
        suggestion_offer(&suggestion, keyword->name);
    return FAIL_AT_SUGGEST(scope, element, &suggestion, "the provider has no keyword '%s'", name);
}

static bool resolve_keywords(struct scope *scope, const struct xml_element *element, uint64_t *mask)
{
    const struct manifest_provider *provider = scope->provider;
    const char *names = attribute_or(element, "keywords", "");
    while (*(names += strspn(names, " "))) {
        size_t length = strcspn(names, " ");
        const size_t *index = map_find(&provider->keyword_indexes, names, length);
        uint64_t bits = index ? provider->keywords.items[*index].mask : 0;
        // Later versions of Windows may define more under its prefix.
        if (!index && !named_value_is_standard("keyword", names, length, &bits) &&
            !text_starts_with(names, "win:"))
            return reject_keyword(scope, element, arena_copy(scope->arena, names, length));
        *mask |= bits;
        names += length;
    }
    return true;
}

static bool resolve_template(struct scope *scope, const struct xml_element *element,
                             struct manifest_event *event)
{
    const char *name = xml_attribute(element, "template");
    const struct layout *layout = map_find_pointer(&scope->templates, name);
    if (layout) {
        event->payload = layout->payload;
        event->in_template = layout->insertions;
    }
    if (layout || !name)
        return true;
    struct suggestion suggestion = {.typed = name};
    XML_FOR_EACH(template, scope->provider_element, "template")
        suggestion_offer(&suggestion, attribute_or(template, "tid", ""));
    return FAIL_AT_SUGGEST(scope, element, &suggestion, "the provider has no template '%s'", name);
}

static bool name_event(struct scope *scope, const struct xml_element *element,
                       struct manifest_event *event)
{
    event->symbol = xml_attribute(element, "symbol");
    if (!event->symbol)
        event->symbol = arena_format(scope->arena, "Event%" PRIu32, event->id);
    if (!event->symbol)
        return FAIL_MEMORY(scope->error);
    const char *suffix = strrchr(event->symbol, '_');
    bool has_version = suffix && suffix[1] == 'V' && suffix[2] &&
                       suffix[2 + strspn(suffix + 2, "0123456789")] == '\0';
    event->name = has_version
                      ? arena_copy(scope->arena, event->symbol, (size_t)(suffix - event->symbol))
                      : event->symbol;
    return event->name || FAIL_MEMORY(scope->error);
}

static bool read_event(struct scope *scope, const struct xml_element *element)
{
    uint64_t id;
    uint64_t version = 0;
    if (!scope_number(scope, element, "value", UINT16_MAX, &id) ||
        (xml_attribute(element, "version") &&
         !scope_number(scope, element, "version", UINT8_MAX, &version)))
        return false;
    const struct message *message = scope_message(scope, element);
    struct manifest_event event = {
        .id = (uint32_t)id,
        .version = (uint32_t)version,
        .payload = {.name = "", .encoding = NETTRACE_AS_OBJECT},
        .in_message = message ? message->insertions : NULL,
        .line = element->line,
    };
    if (!named_value_resolve(scope, element, "level", "win:LogAlways", &event.level) ||
        !named_value_resolve(scope, element, "opcode", "win:Info", &event.opcode) ||
        !named_value_resolve(scope, element, "task", "win:None", &event.task) ||
        !named_value_resolve(scope, element, "channel", "TraceClassic", &event.channel))
        return false;
    if (!name_event(scope, element, &event) || !resolve_keywords(scope, element, &event.keywords) ||
        !resolve_template(scope, element, &event))
        return false;
    return ARRAY_PUSH(&scope->provider->events, event) || FAIL_MEMORY(scope->error);
}

static int compare_events(const void *left_event, const void *right_event)
{
    const struct manifest_event *left = left_event;
    const struct manifest_event *right = right_event;
    if (left->id != right->id)
        return left->id < right->id ? -1 : 1;
    if (left->version != right->version)
        return left->version < right->version ? -1 : 1;
    return (left->line > right->line) - (left->line < right->line);
}

static bool read_provider(struct scope *scope, const struct xml_element *element,
                          struct manifest_provider *provider)
{
    static const struct {
        const char *name;
        element_reader *read;
    } kinds[] = {
        {"valueMap", template_read_map}, {"bitMap", template_read_map},
        {"template", template_read},     {"level", named_value_define},
        {"opcode", named_value_define},  {"task", named_value_define},
        {"channel", named_value_define}, {"importChannel", named_value_define},
        {"keyword", read_keyword},       {"event", read_event},
    };
    scope->provider_element = element;
    scope->provider = provider;
    provider->guid = attribute_or(element, "guid", "");
    provider->line = element->line;
    bool is_read = scope_text(scope, element, "name", &provider->name);
    for (size_t i = 0; is_read && i < COUNT_OF(kinds); i++)
        is_read = read_all(scope, element, kinds[i].name, kinds[i].read);
    ARRAY_SORT(&provider->events, compare_events);
    map_free(&scope->maps);
    map_free(&scope->templates);
    map_free(&scope->named_values);
    return is_read;
}

static bool read_document(struct scope *scope, const struct xml_element *root,
                          struct manifest *manifest)
{
    if (!read_all(scope, root, "string", template_read_string))
        return false;
    XML_FOR_EACH(element, root, "provider") {
        if (manifest->providers.count == MOST_PROVIDERS)
            return FAIL_AT(scope, element, "there may be at most %d providers", MOST_PROVIDERS);
        if (!ARRAY_PUSH(&manifest->providers, (struct manifest_provider){0}))
            return FAIL_MEMORY(scope->error);
        if (!read_provider(scope, element,
                           &manifest->providers.items[manifest->providers.count - 1]))
            return false;
    }
    return manifest->providers.count > 0 ||
           FAIL_AT(scope, root, "this is not an ETW manifest: it has no <provider>");
}

bool manifest_parse(struct manifest *manifest, const char *path, const char *bytes, size_t size,
                    struct arena *arena, struct error *error)
{
    manifest->path = path;
    if (size >= 2 && memcmp(bytes, "MZ", 2) == 0)
        return FAIL(error,
                    "%s is an assembly, not a manifest; save the XML that "
                    "EventSource.GenerateManifest returns",
                    path);
    struct scope scope = {.path = path, .arena = arena, .error = error};
    const struct xml_element *root = xml_parse(path, bytes, size, arena, error);
    bool parsed = root && read_document(&scope, root, manifest);
    map_free(&scope.strings);
    return parsed;
}

bool manifest_load(struct manifest *manifest, const char *path, struct arena *arena,
                   struct error *error)
{
    struct text content = {0};
    bool loaded =
        file_read(path, LARGEST_FILE, &content, error) &&
        manifest_parse(manifest, path, text_string(&content), content.length, arena, error);
    text_free(&content);
    return loaded;
}

void manifest_free(struct manifest *manifest)
{
    for (size_t i = 0; i < manifest->providers.count; i++) {
        free(manifest->providers.items[i].events.items);
        free(manifest->providers.items[i].keywords.items);
        map_free(&manifest->providers.items[i].keyword_indexes);
    }
    free(manifest->providers.items);
    *manifest = (struct manifest){0};
}
