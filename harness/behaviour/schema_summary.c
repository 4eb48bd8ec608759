#include "behaviour/schema_summary.h"

#include "behaviour/field_summary.h"

#include <inttypes.h>

static void append_type(struct text *out, const struct nettrace_field *field)
{
    static const char *const names[] = {
        [NETTRACE_AS_SIGNED] = "int",      [NETTRACE_AS_UNSIGNED] = "uint",
        [NETTRACE_AS_REAL] = "float",      [NETTRACE_AS_BOOL] = "bool",
        [NETTRACE_AS_POINTER] = "pointer", [NETTRACE_AS_GUID] = "guid",
        [NETTRACE_AS_DECIMAL] = "decimal", [NETTRACE_AS_FILE_TIME] = "time",
        [NETTRACE_AS_CHARACTER] = "char",  [NETTRACE_AS_STRING] = "string",
        [NETTRACE_AS_VARINT] = "varint",   [NETTRACE_AS_VARUINT] = "varuint",
        [NETTRACE_AS_ARRAY] = "array",     [NETTRACE_AS_OBJECT] = "struct"};
    if (field->encoding == NETTRACE_AS_ARRAY && field->member_count > 0) {
        append_type(out, field->members);
        text_append(out, "[]");
        return;
    }
    text_append(out, names[field->encoding]);
    if (field->encoding <= NETTRACE_AS_BOOL)
        text_format(out, "%d", 8 * field->size);
    else if (field->encoding == NETTRACE_AS_STRING && field->size == 1)
        text_append(out, " (UTF-8)");
}

static void append_layout(struct text *out, const struct nettrace_field *object, struct text *path)
{
    while (object->encoding == NETTRACE_AS_ARRAY && object->member_count > 0)
        object = object->members;
    for (size_t i = 0; object->encoding == NETTRACE_AS_OBJECT && i < object->member_count; i++) {
        const struct nettrace_field *member = &object->members[i];
        size_t length = path->length;
        if (*member->name) {
            text_format(path, "%s%s", length ? "." : "", member->name);
            observation_append_column(out, text_string(path));
            text_append_char(out, '\t');
            append_type(out, member);
        }
        append_layout(out, member, path);
        text_truncate(path, length);
    }
}

void schema_summary_append(struct text *out, const struct nettrace_type *type)
{
    struct text path = {0};
    text_format(out, "s\t%" PRIu32 "\t", type->version);
    if (!type->has_generated_id)
        text_format(out, "%" PRIu32, type->id);
    text_format(out, "\t%" PRIu32 "\t0x%" PRIx64 "\t%d", type->level, type->keywords, type->opcode);
    append_layout(out, &type->payload, &path);
    text_append_char(out, '\n');
    out->failed |= path.failed;
    text_free(&path);
}
