#include "target/findings.h"

#include <string.h>

const struct node *findings_load(const struct definitions *definitions, struct arena *arena,
                                 struct error *error)
{
    static const char *const keys[] = {"format", "runtimes", "matter-most", "findings", NULL};
    const char *path = arena_format(arena, "%s/runtimes/findings.yaml", definitions->home.data);
    if (!path) {
        error_set(error, "out of memory");
        return NULL;
    }
    const struct node *document = node_load(path, arena, error);
    if (!document || !node_expect_format(document, 1, error) ||
        !node_expect_keys(document, keys, error))
        return NULL;
    if (!node_require(document, "findings", error) ||
        !node_expect_mapping(node_get(document, "findings"), error))
        return NULL;
    return document;
}

bool node_as_link(const struct node *node, const char **link, struct error *error)
{
    if (!node)
        return true;
    if (!node_as_text(node, link, error))
        return false;
    bool is_web_address = text_starts_with(*link, "https://") || text_starts_with(*link, "http://");
    if (!is_web_address || strpbrk(*link, " \t\n"))
        return NODE_FAIL(node, error, "a link is one address that begins with https:// or http://");
    return true;
}

static bool parse_impact(const struct node *node, enum impact *impact, struct error *error)
{
    static const char *const impacts[] = {"crash", "hang", "cost", "loss", "wrong", NULL};
    static const char *const natures[] = {"by-design", NULL};
    const struct node *nature = node_get(node, "nature");
    unsigned choice = 0;
    if (!nature == !node_get(node, "impact"))
        return NODE_FAIL(node, error, "a finding has either `impact` or `nature: by-design`");
    if (!node_as_choice(nature, natures, &choice, error) ||
        !node_as_choice(node_get(node, "impact"), impacts, &choice, error))
        return false;
    *impact = nature ? IMPACT_BY_DESIGN : (enum impact)choice;
    return true;
}

bool findings_get(const struct node *document, const struct node *id, struct finding *finding,
                  struct error *error)
{
    static const char *const keys[] = {"text",     "note",   "impact", "nature", "links",
                                       "searched", "builds", "run",    NULL};
    *finding = (struct finding){0};
    if (!node_as_text(id, &finding->id, error))
        return false;
    const struct node *node = node_get(node_get(document, "findings"), finding->id);
    if (!node)
        return NODE_FAIL(id, error, "there is no finding '%s' in %s", finding->id,
                         document->source->path);
    if (!node_expect_keys(node, keys, error) || !node_require(node, "text", error) ||
        !parse_impact(node, &finding->impact, error))
        return false;
    finding->links = node_get(node, "links");
    for (size_t i = 0; i < node_item_count(finding->links); i++) {
        const char *link = "";
        if (!node_as_link(node_item(finding->links, i), &link, error))
            return false;
    }
    return node_as_text(node_get(node, "text"), &finding->text, error) &&
           node_as_text(node_get(node, "note"), &finding->note, error) &&
           node_as_flag(node_get(node, "searched"), &finding->was_searched, error) &&
           node_as_text(node_get(node, "builds"), &finding->builds, error) &&
           node_as_text(node_get(node, "run"), &finding->run, error);
}
