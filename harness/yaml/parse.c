// Builds the tree from libyaml's events, and refuses what libyaml lets through: duplicate keys,
// tags, NULs, second documents, and nesting or aliases without bound.
#include "yaml/node.h"

#include "base/file.h"
#include "base/map.h"

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

typedef ARRAY_OF(const struct node *) node_array;

struct anchor {
    const struct node *node;
    size_t weight; // the nodes that an alias to it stands for
    size_t height;
};

struct parser {
    yaml_parser_t yaml;
    yaml_event_t event; // the next one to use
    const struct node_source *source;
    struct arena *arena;
    ARRAY_OF(struct anchor) anchors; // only finished nodes, so there can be no cycle
    struct map anchor_names;
    size_t weight;
    size_t deepest;
};

static const struct node *parse_node(struct parser *parser, size_t depth, struct error *error);

static struct node place_of(const struct parser *parser, yaml_mark_t mark)
{
    return (struct node){
        .text = "", .source = parser->source, .line = mark.line + 1, .column = mark.column + 1};
}

// What the writer probably meant, or NULL. `line` is the one that libyaml stopped on.
static const char *find_hint(const struct parser *parser, const char *line)
{
    const yaml_parser_t *yaml = &parser->yaml;
    const char *context = yaml->context ? yaml->context : "";
    if (text_starts_with(line, "```"))
        return "remove the Markdown fence";
    if (strstr(context, "flow") &&
        (strstr(line, " ${") || strstr(line, "[${") || strstr(line, ",${")))
        return "inside { } and [ ], quote a value that holds ${";
    if (strstr(context, "an alias") || strstr(line, ": >=") || strstr(line, "[>="))
        return "quote a value that begins with * or >";
    if (strstr(context, "quoted scalar") && strchr(line, '\\'))
        return "put a value with backslashes in single quotes";
    if (strstr(parser->source->content, "\n\t"))
        return "YAML is indented with spaces, not tabs";
    if (strstr(parser->source->content, "\xc2\xa0"))
        return "the file has a no-break space (U+00A0), which YAML does not take for a space";
    if (strstr(yaml->problem, "mapping values are not allowed"))
        return "check the indentation, and quote a value that holds ': '";
    return NULL;
}

static bool reject_syntax(const struct parser *parser, struct error *error)
{
    const yaml_parser_t *yaml = &parser->yaml;
    if (!yaml->problem)
        return FAIL_MEMORY(error);
    struct node place = place_of(parser, yaml->problem_mark);
    if (yaml->error == YAML_READER_ERROR) {
        place.line = place.column = 1;
        for (size_t i = 0; i < yaml->problem_offset && parser->source->content[i]; i++) {
            bool ends_line = parser->source->content[i] == '\n';
            place.line += ends_line;
            place.column = ends_line ? 1 : place.column + 1;
        }
        return NODE_FAIL(&place, error, "%s; save the file as UTF-8 text", yaml->problem);
    }
    node_error(&place, error, "%s", yaml->problem);
    if (yaml->context)
        error_set(error, "%s %s that begins on line %zu", error->message, yaml->context,
                  yaml->context_mark.line + 1);
    struct text line = {0};
    node_append_source_line(&line, &place);
    const char *hint = find_hint(parser, text_string(&line));
    if (hint)
        error_set(error, "%s; %s", error->message, hint);
    text_free(&line);
    return false;
}

static bool advance(struct parser *parser, struct error *error)
{
    yaml_event_delete(&parser->event);
    return yaml_parser_parse(&parser->yaml, &parser->event) || reject_syntax(parser, error);
}

static bool count_against_limits(struct parser *parser, const struct node *place, size_t weight,
                                 size_t depth, struct error *error)
{
    parser->weight += weight;
    if (depth > parser->deepest)
        parser->deepest = depth;
    if (depth > NODE_DEPTH_LIMIT)
        return NODE_FAIL(place, error, "the document nests more than %d deep", NODE_DEPTH_LIMIT);
    return parser->weight <= NODE_COUNT_LIMIT ||
           NODE_FAIL(place, error, "the document expands to more than %d nodes", NODE_COUNT_LIMIT);
}

struct collection {
    node_array keys;
    node_array items;
    struct map key_lines;
    const struct node *merged; // the value of `<<`
};

static bool add_pair(struct collection *collection, const struct node *key,
                     const struct node *value, struct error *error)
{
    if (!map_insert(&collection->key_lines, key->text, strlen(key->text), key->line))
        return FAIL_MEMORY(error);
    return (ARRAY_PUSH(&collection->keys, key) && ARRAY_PUSH(&collection->items, value)) ||
           FAIL_MEMORY(error);
}

static bool parse_pair(struct parser *parser, struct collection *collection, size_t depth,
                       struct error *error)
{
    const struct node *key = parse_node(parser, depth, error);
    const struct node *value = key ? parse_node(parser, depth, error) : NULL;
    if (!value)
        return false;
    if (key->kind != NODE_SCALAR)
        return NODE_FAIL(key, error, "a key must be plain text");
    if (strcmp(key->text, "<<") == 0) {
        if (collection->merged)
            return NODE_FAIL(key, error, "a mapping has one `<<`; merge several as `<<: [*a, *b]`");
        collection->merged = value;
        return true;
    }
    const size_t *line = map_find(&collection->key_lines, key->text, strlen(key->text));
    if (line)
        return NODE_FAIL(key, error, "the key '%s' is already on line %zu", key->text, *line);
    return add_pair(collection, key, value, error);
}

// Keys that are written out win over merged ones, and earlier merges over later ones.
static bool merge_pairs(struct collection *collection, struct error *error)
{
    for (size_t i = 0; i < node_item_count(collection->merged); i++) {
        const struct node *mapping = node_item(collection->merged, i);
        if (!node_expect_mapping(mapping, error))
            return false;
        for (size_t j = 0; j < mapping->count; j++) {
            const struct node *key = mapping->keys[j];
            if (!map_find(&collection->key_lines, key->text, strlen(key->text)) &&
                !add_pair(collection, key, mapping->items[j], error))
                return false;
        }
    }
    return true;
}

static bool parse_collection(struct parser *parser, struct node *node, size_t depth,
                             struct error *error)
{
    struct collection collection = {0};
    bool parsed = advance(parser, error);
    while (parsed && parser->event.type != YAML_SEQUENCE_END_EVENT &&
           parser->event.type != YAML_MAPPING_END_EVENT) {
        if (node->kind == NODE_MAPPING) {
            parsed = parse_pair(parser, &collection, depth + 1, error);
            continue;
        }
        const struct node *item = parse_node(parser, depth + 1, error);
        parsed = item != NULL;
        if (parsed && !ARRAY_PUSH(&collection.items, item))
            parsed = FAIL_MEMORY(error);
    }
    parsed = parsed && merge_pairs(&collection, error);
    node->count = collection.items.count;
    node->items =
        arena_copy_item(parser->arena, collection.items.items, node->count * sizeof *node->items);
    node->keys = arena_copy_item(parser->arena, collection.keys.items,
                                 collection.keys.count * sizeof *node->keys);
    free(collection.items.items);
    free(collection.keys.items);
    map_free(&collection.key_lines);
    if (!parsed)
        return false;
    return (node->items && node->keys) || FAIL_MEMORY(error);
}

static bool parse_scalar(struct parser *parser, struct node *node, struct error *error)
{
    const char *value = (const char *)parser->event.data.scalar.value;
    size_t length = parser->event.data.scalar.length;
    if (memchr(value, '\0', length))
        return NODE_FAIL(node, error, "a value cannot hold a NUL character");
    node->is_empty = length == 0 && parser->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    node->text = arena_copy(parser->arena, value, length);
    if (!node->text)
        return FAIL_MEMORY(error);
    // Long texts count for more, so that aliases cannot multiply them without bound either.
    return count_against_limits(parser, node, length / NODE_TEXT_PER_WEIGHT, 0, error);
}

static const struct node *resolve_alias(struct parser *parser, size_t depth, struct error *error)
{
    struct node place = place_of(parser, parser->event.start_mark);
    const char *name = (const char *)parser->event.data.alias.anchor;
    const size_t *index = map_find(&parser->anchor_names, name, strlen(name));
    if (!index) {
        node_error(&place, error, "the anchor '%s' is not complete before this alias", name);
        return NULL;
    }
    struct anchor anchor = parser->anchors.items[*index];
    bool resolved =
        count_against_limits(parser, &place, anchor.weight, depth + anchor.height, error) &&
        advance(parser, error);
    return resolved ? anchor.node : NULL;
}

static bool add_anchor(struct parser *parser, const char *name, struct anchor anchor,
                       struct error *error)
{
    size_t *index = map_insert(&parser->anchor_names, name, strlen(name), 0);
    if (!index || !ARRAY_PUSH(&parser->anchors, anchor))
        return FAIL_MEMORY(error);
    *index = parser->anchors.count - 1;
    return true;
}

// Sets the node's kind and place from the current event, and copies its anchor's name.
static bool begin_node(struct parser *parser, struct node *node, const char **anchor_name,
                       struct error *error)
{
    const yaml_event_t *event = &parser->event;
    // The structs of the three kinds of event all begin with these two members.
    const yaml_char_t *anchor = event->data.scalar.anchor;
    const yaml_char_t *tag = event->data.scalar.tag;
    *node = place_of(parser, event->start_mark);
    if (event->type != YAML_SCALAR_EVENT)
        node->kind = event->type == YAML_SEQUENCE_START_EVENT ? NODE_LIST : NODE_MAPPING;
    if (tag)
        return NODE_FAIL(node, error, "tags such as '%s' are not allowed", (const char *)tag);
    *anchor_name = anchor ? arena_copy(parser->arena, anchor, strlen((const char *)anchor)) : NULL;
    return !anchor || *anchor_name || FAIL_MEMORY(error);
}

static const struct node *parse_node(struct parser *parser, size_t depth, struct error *error)
{
    if (parser->event.type == YAML_ALIAS_EVENT)
        return resolve_alias(parser, depth, error);
    struct node *node = arena_allocate(parser->arena, 1, sizeof *node);
    const char *anchor_name = NULL;
    size_t weight_before = parser->weight;
    size_t deepest_before = parser->deepest;
    parser->deepest = depth;
    if (!node)
        error_set(error, "out of memory");
    if (!node || !begin_node(parser, node, &anchor_name, error) ||
        !count_against_limits(parser, node, 1, depth, error))
        return NULL;
    bool parsed = node->kind == NODE_SCALAR ? parse_scalar(parser, node, error)
                                            : parse_collection(parser, node, depth, error);
    struct anchor anchor = {node, parser->weight - weight_before, parser->deepest - depth};
    if (deepest_before > parser->deepest)
        parser->deepest = deepest_before;
    if (!parsed || (anchor_name && !add_anchor(parser, anchor_name, anchor, error)))
        return NULL;
    return advance(parser, error) ? node : NULL;
}

static bool parse_document(struct parser *parser, const struct node **root, struct error *error)
{
    do {
        if (!advance(parser, error))
            return false;
    } while (parser->event.type == YAML_STREAM_START_EVENT ||
             parser->event.type == YAML_DOCUMENT_START_EVENT);
    struct node place = place_of(parser, (yaml_mark_t){0});
    if (parser->event.type == YAML_STREAM_END_EVENT)
        return NODE_FAIL(&place, error, "the file is empty");
    *root = parse_node(parser, 0, error);
    if (!*root || !advance(parser, error))
        return false;
    place = place_of(parser, parser->event.start_mark);
    return parser->event.type == YAML_STREAM_END_EVENT ||
           NODE_FAIL(&place, error, "a second document begins here; a file holds one");
}

// The length of an indent with tabs that can be ignored: on an empty line, or before a comment.
static size_t ignorable_indent(const char *line)
{
    size_t blanks = strspn(line, " \t");
    bool is_ignorable =
        line[blanks] == '\n' || line[blanks] == '\0' || (line[blanks] == '#' && *line == '\t');
    return is_ignorable && memchr(line, '\t', blanks) ? blanks : 0;
}

static char *next_line(char *line)
{
    line = strchrnul(line, '\n');
    return line + (*line == '\n');
}

// Turns the ignorable tabs of `count` lines into spaces, except those after `indent` spaces.
static char *blank_tabs(char *line, size_t count, size_t indent)
{
    for (; count > 0 && *line; count--, line = next_line(line)) {
        if (strspn(line, " ") < indent)
            memset(line, ' ', ignorable_indent(line));
    }
    return line;
}

// Editors leave tabs on empty lines and before comments, where libyaml takes them for indentation.
// Within a block scalar they are text, so a copy without them is scanned to find those.
static char *without_ignorable_tabs(char *content)
{
    yaml_parser_t scanner;
    if (!content || !strchr(content, '\t'))
        return content;
    struct text bare = {0};
    for (char *line = content; *line; line = next_line(line))
        text_append_bytes(&bare, line + ignorable_indent(line),
                          (size_t)(next_line(line) - line) - ignorable_indent(line));
    if (bare.failed || !yaml_parser_initialize(&scanner)) {
        text_free(&bare);
        return NULL;
    }
    yaml_parser_set_input_string(&scanner, (const unsigned char *)text_string(&bare), bare.length);
    char *line = content;
    size_t done = 0;
    for (yaml_token_t token; yaml_parser_scan(&scanner, &token) && token.type != YAML_NO_TOKEN;
         yaml_token_delete(&token)) {
        if (token.type != YAML_SCALAR_TOKEN ||
            (token.data.scalar.style != YAML_LITERAL_SCALAR_STYLE &&
             token.data.scalar.style != YAML_FOLDED_SCALAR_STYLE))
            continue;
        size_t first = token.start_mark.line + 1;
        size_t end = token.end_mark.line > first ? token.end_mark.line : first;
        line = blank_tabs(line, first - done, SIZE_MAX);
        char *text = line;
        while (text[strspn(text, " \t")] == '\n')
            text = next_line(text);
        size_t indent = strspn(text, " ");
        line = blank_tabs(line, end - first, indent > 0 ? indent : SIZE_MAX);
        done = end;
    }
    blank_tabs(line, SIZE_MAX, SIZE_MAX);
    yaml_parser_delete(&scanner);
    text_free(&bare);
    return content;
}

const struct node *node_parse(const char *path, const char *content, size_t size,
                              struct arena *arena, struct error *error)
{
    struct node_source *source = arena_allocate(arena, 1, sizeof *source);
    if (source)
        *source = (struct node_source){
            .path = arena_copy(arena, path, strlen(path)),
            .content = without_ignorable_tabs(arena_copy(arena, content, size))};
    struct parser parser = {.source = source, .arena = arena};
    if (!source || !source->path || !source->content || !yaml_parser_initialize(&parser.yaml)) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    yaml_parser_set_encoding(&parser.yaml, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser.yaml, (const unsigned char *)source->content, size);
    bool parsed = parse_document(&parser, &source->root, error);
    yaml_event_delete(&parser.event);
    yaml_parser_delete(&parser.yaml);
    free(parser.anchors.items);
    map_free(&parser.anchor_names);
    return parsed ? source->root : NULL;
}

const struct node *node_load(const char *path, struct arena *arena, struct error *error)
{
    struct text content = {0};
    const struct node *root = NULL;
    if (file_read_text(path, NODE_FILE_LIMIT, &content, error))
        root = node_parse(path, text_string(&content), content.length, arena, error);
    text_free(&content);
    return root;
}
