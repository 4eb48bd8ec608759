#include "manifest/xml.h"

#include "base/utf.h"
#include "platform/libc.h"

#include <expat.h>
#include <string.h>

enum {
    DEEPEST_NESTING = 32,
    MOST_ELEMENTS = 200000,
};

struct builder {
    XML_Parser parser;
    struct arena *arena;
    struct xml_element document;
    struct xml_element *open;
    unsigned depth;
    size_t element_count;
    struct text text;
    const char *refusal;
};

static void refuse(struct builder *builder, const char *reason)
{
    builder->refusal = reason;
    XML_StopParser(builder->parser, XML_FALSE);
}

static const char *copy(struct builder *builder, const char *string)
{
    const char *kept = arena_copy(builder->arena, string, strlen(string));
    if (!kept)
        refuse(builder, "out of memory");
    return kept;
}

static void XMLCALL begin_element(void *context, const char *name, const char **attributes)
{
    struct builder *builder = context;
    size_t count = 0;
    while (attributes[count])
        count++;
    struct xml_element *element = arena_allocate(builder->arena, 1, sizeof *element);
    const char **kept = arena_allocate(builder->arena, count + 1, sizeof *kept);
    if (!element || !kept)
        refuse(builder, "out of memory");
    else if (++builder->depth > DEEPEST_NESTING)
        refuse(builder, "elements may nest at most 32 deep");
    else if (++builder->element_count > MOST_ELEMENTS)
        refuse(builder, "there may be at most 200000 elements");
    if (!element || !kept || builder->refusal)
        return;
    for (size_t i = 0; i < count; i++)
        kept[i] = copy(builder, attributes[i]);
    struct xml_element *parent = builder->open;
    *element = (struct xml_element){
        .name = copy(builder, strchr(name, ':') ? strchr(name, ':') + 1 : name),
        .attributes = kept,
        .text = "",
        .line = XML_GetCurrentLineNumber(builder->parser),
        .parent = parent,
    };
    *(parent->last_child ? &parent->last_child->next : &parent->first_child) = element;
    parent->child_count++;
    builder->open = parent->last_child = element;
    text_truncate(&builder->text, 0);
}

static void XMLCALL end_element(void *context, const char *name)
{
    struct builder *builder = context;
    (void)name;
    if (builder->text.failed)
        refuse(builder, "out of memory");
    if (builder->refusal)
        return;
    if (!builder->open->first_child && builder->text.length > 0)
        builder->open->text = copy(builder, text_string(&builder->text));
    builder->open = builder->open->parent;
    builder->depth--;
}

static void XMLCALL add_text(void *context, const char *text, int length)
{
    text_append_bytes(&((struct builder *)context)->text, text, (size_t)length);
}

static void XMLCALL refuse_doctype(void *context, const char *name, const char *system_id,
                                   const char *public_id, int has_subset)
{
    (void)name, (void)system_id, (void)public_id, (void)has_subset;
    refuse(context, "a manifest may not have a DOCTYPE");
}

// Expat knows UTF-8, UTF-16, ISO-8859-1 and ASCII by itself. Windows' own code page differs from
// ISO-8859-1 only from 0x80 to 0x9f.
static int XMLCALL describe_encoding(void *context, const char *name, XML_Encoding *encoding)
{
    static const uint16_t from_0x80[] =
        u"\u20ac?\u201a\u0192\u201e\u2026\u2020\u2021\u02c6\u2030\u0160\u2039\u0152?\u017d?"
        u"?\u2018\u2019\u201c\u201d\u2022\u2013\u2014\u02dc\u2122\u0161\u203a\u0153?\u017e\u0178";
    (void)context;
    *encoding = (XML_Encoding){.data = NULL};
    for (int byte = 0; byte < 256; byte++) {
        int point = byte >= 0x80 && byte <= 0x9f ? from_0x80[byte - 0x80] : byte;
        encoding->map[byte] = point == '?' && byte != '?' ? -1 : point;
    }
    return strcasecmp(name, "windows-1252") == 0 ? XML_STATUS_OK : XML_STATUS_ERROR;
}

// Editors save a file as Unicode and leave its declaration as it was, so the declaration counts
// only for a file that is not UTF-8 and has no mark of UTF-16.
static bool is_unicode(const char *bytes, size_t size)
{
    return utf8_is_valid(bytes, size) || (uint8_t)bytes[0] >= 0xfe;
}

const struct xml_element *xml_parse(const char *name, const char *bytes, size_t size,
                                    struct arena *arena, struct error *error)
{
    // Told to expect UTF-8, Expat still obeys a byte order mark.
    struct builder builder = {.parser = XML_ParserCreate(is_unicode(bytes, size) ? "UTF-8" : NULL),
                              .arena = arena};
    if (!builder.parser) {
        error_set(error, "out of memory");
        return NULL;
    }
    builder.open = &builder.document;
    XML_SetUnknownEncodingHandler(builder.parser, describe_encoding, NULL);
    XML_SetUserData(builder.parser, &builder);
    XML_SetElementHandler(builder.parser, begin_element, end_element);
    XML_SetCharacterDataHandler(builder.parser, add_text);
    XML_SetStartDoctypeDeclHandler(builder.parser, refuse_doctype);
    struct xml_element *root = NULL;
    if (XML_Parse(builder.parser, bytes, (int)size, XML_TRUE) == XML_STATUS_OK) {
        root = builder.document.first_child;
        root->parent = NULL;
    } else {
        error_set(error, "%s:%lu:%lu: %s", name, XML_GetCurrentLineNumber(builder.parser),
                  XML_GetCurrentColumnNumber(builder.parser) + 1,
                  builder.refusal ? builder.refusal
                                  : XML_ErrorString(XML_GetErrorCode(builder.parser)));
    }
    XML_ParserFree(builder.parser);
    text_free(&builder.text);
    return root;
}

const char *xml_attribute(const struct xml_element *element, const char *name)
{
    for (const char **attribute = element->attributes; *attribute; attribute += 2) {
        if (strcmp(attribute[0], name) == 0)
            return attribute[1];
    }
    return NULL;
}

static const struct xml_element *successor(const struct xml_element *top,
                                           const struct xml_element *element)
{
    // What is inside UserData is named after fields, so it could be mistaken for anything.
    if (element->first_child && (element == top || strcmp(element->name, "UserData") != 0))
        return element->first_child;
    while (element != top && !element->next)
        element = element->parent;
    return element == top ? NULL : element->next;
}

const struct xml_element *xml_next(const struct xml_element *top,
                                   const struct xml_element *previous, const char *name)
{
    do
        previous = successor(top, previous);
    while (previous && name && strcmp(previous->name, name) != 0);
    return previous;
}
