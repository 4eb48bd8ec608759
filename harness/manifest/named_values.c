// Levels, opcodes, tasks and channels: an event names them, and the provider or Windows numbers
// them.
#include "manifest/scope.h"

#include <string.h>

#define KEYWORD(bit) (UINT64_C(1) << (bit))

// Those of winmeta.xml. It has no prefix for channels.
static const struct {
    const char *kind, *name;
    uint64_t value;
} standard_values[] = {
    {"level", "win:LogAlways", 0},
    {"level", "win:Critical", 1},
    {"level", "win:Error", 2},
    {"level", "win:Warning", 3},
    {"level", "win:Informational", 4},
    {"level", "win:Verbose", 5},
    {"opcode", "win:Info", 0},
    {"opcode", "win:Start", 1},
    {"opcode", "win:Stop", 2},
    {"opcode", "win:DC_Start", 3},
    {"opcode", "win:DC_Stop", 4},
    {"opcode", "win:Extension", 5},
    {"opcode", "win:Reply", 6},
    {"opcode", "win:Resume", 7},
    {"opcode", "win:Suspend", 8},
    {"opcode", "win:Send", 9},
    {"opcode", "win:Receive", 240},
    {"task", "win:None", 0},
    {"channel", "TraceClassic", 0},
    {"channel", "System", 8},
    {"channel", "Application", 9},
    {"channel", "Security", 10},
    {"channel", "TraceLogging", 11},
    {"keyword", "win:ResponseTime", KEYWORD(48)},
    {"keyword", "win:WDIContext", KEYWORD(49)},
    {"keyword", "win:WDIDiag", KEYWORD(50)},
    {"keyword", "win:SQM", KEYWORD(51)},
    {"keyword", "win:AuditFailure", KEYWORD(52)},
    {"keyword", "win:AuditSuccess", KEYWORD(53)},
    {"keyword", "win:CorrelationHint", KEYWORD(54)},
    {"keyword", "win:EventlogClassic", KEYWORD(55)},
};

bool named_value_is_standard(const char *kind, const char *name, size_t length, uint64_t *value)
{
    for (size_t i = 0; i < COUNT_OF(standard_values); i++) {
        const char *standard = standard_values[i].name;
        if (strcmp(standard_values[i].kind, kind) == 0 && strlen(standard) == length &&
            memcmp(standard, name, length) == 0) {
            *value = standard_values[i].value;
            return true;
        }
    }
    return false;
}

// Two tasks may each have an opcode with the same name.
static const char *key_of(struct scope *scope, const char *kind, const char *task, const char *name)
{
    return arena_format(scope->arena, "%s/%s/%s", kind, task ? task : "", name ? name : "");
}

bool named_value_define(struct scope *scope, const struct xml_element *element)
{
    const struct xml_element *owner = element->parent->parent;
    const char *task = strcmp(owner->name, "task") == 0 ? xml_attribute(owner, "name") : NULL;
    const char *kind = strcmp(element->name, "importChannel") == 0 ? "channel" : element->name;
    const char *id = xml_attribute(element, "chid");
    const char *key = key_of(scope, kind, task, id ? id : xml_attribute(element, "name"));
    return key ? scope_add(scope, &scope->named_values, key, element) : FAIL_MEMORY(scope->error);
}

bool named_value_resolve(struct scope *scope, const struct xml_element *event, const char *kind,
                         const char *otherwise, struct manifest_value *value)
{
    const char *name = xml_attribute(event, kind);
    value->name = name ? name : otherwise;
    const struct xml_element *definition = map_find_pointer(
        &scope->named_values, key_of(scope, kind, xml_attribute(event, "task"), value->name));
    if (!definition)
        definition = map_find_pointer(&scope->named_values, key_of(scope, kind, NULL, value->name));
    if (definition && xml_attribute(definition, "value")) {
        value->has_number = true;
        return scope_number(scope, definition, "value", UINT32_MAX, &value->number);
    }
    if (definition && xml_attribute(definition, "name"))
        value->name = xml_attribute(definition, "name");
    value->has_number =
        named_value_is_standard(kind, value->name, strlen(value->name), &value->number);
    return true;
}
