#include "cli/findings_page.h"

#include "cli/finding_builds.h"

#include <string.h>

// In the page's order. A finding is in one of them only.
enum section {
    SECTION_MATTER_MOST,
    SECTION_REGRESSIONS,
    SECTION_FIXED_REGRESSIONS,
    SECTION_DEFECTS, // one for each impact
    SECTION_MONO = SECTION_DEFECTS + IMPACT_BY_DESIGN,
    SECTION_NO_SCENARIO,
    SECTION_BY_DESIGN,
    SECTION_COUNT
};

static const char *const headings[SECTION_COUNT] = {
    "The ten that matter most",
    "Other regressions",
    "Regressions that were fixed",
    "The process crashes",
    "Threads deadlock or block",
    "Leaks and overhead",
    "Events are lost, or a command fails",
    "Tools show wrong data",
    "Mono",
    "Seen, but no scenario fails on them",
    "By design",
};

struct page {
    struct finding_builds *rows;
    size_t row_count;
    struct names matter_most;
    struct arena arena;
};

static enum section section_of(const struct page *page, const struct finding_builds *row)
{
    if (names_contain(&page->matter_most, row->finding.id))
        return SECTION_MATTER_MOST;
    if (row->finding.impact == IMPACT_BY_DESIGN)
        return SECTION_BY_DESIGN;
    if (row->regression.length > 0)
        return row->is_in_newest ? SECTION_REGRESSIONS : SECTION_FIXED_REGRESSIONS;
    if (row->run.length == 0 && !row->finding.run)
        return SECTION_NO_SCENARIO;
    if (row->is_only_in_mono)
        return SECTION_MONO;
    return (enum section)(SECTION_DEFECTS + (int)row->finding.impact);
}

static void append_escaped(struct text *out, const char *text, const char *special)
{
    for (; *text; text++)
        text_format(out, "%s%c", strchr(special, *text) ? "\\" : "", *text);
}

// https://github.com/dotnet/runtime/issues/1 is shown as runtime#1.
static void append_link(struct text *out, const char *link)
{
    static const char organization[] = "https://github.com/dotnet/";
    if (!text_starts_with(link, organization)) {
        text_format(out, "<%s>", link);
        return;
    }
    const char *repository = link + strlen(organization);
    text_format(out, "[%.*s#%s](%s)", (int)strcspn(repository, "/"), repository,
                strrchr(link, '/') + 1, link);
}

static void append_upstream(struct text *out, const struct finding *finding)
{
    if (!finding->links)
        text_append(out, finding->was_searched ? "no report found" : "not searched");
    for (size_t i = 0; i < node_item_count(finding->links); i++) {
        text_append(out, i > 0 ? ", " : "");
        append_link(out, node_item(finding->links, i)->text);
    }
}

static void append_row(struct text *out, const struct finding_builds *row)
{
    const struct finding *finding = &row->finding;
    text_append(out, "| ");
    if (row->regression.length > 0)
        text_format(out, "**Regression in %s.** ", text_string(&row->regression));
    append_escaped(out, finding->text, "|*<`\\");
    if (finding->note) {
        text_append(out, " ");
        append_escaped(out, finding->note, "|");
    }
    text_format(out, " | %s | ", finding->builds ? finding->builds : text_string(&row->builds));
    const char *run = finding->run ? finding->run : text_string(&row->run);
    if (*run)
        text_format(out, "`%s`", run);
    if (row->invariant.length > 0)
        text_format(out, ", as `%s` in any case", text_string(&row->invariant));
    text_append(out, " | ");
    append_upstream(out, finding);
    text_append(out, " |\n");
}

// The first section has the order of its list, and the others that of the impacts.
static size_t rank_of(const struct page *page, const struct finding_builds *row)
{
    for (size_t i = 0; i < page->matter_most.count; i++) {
        if (strcmp(page->matter_most.items[i], row->finding.id) == 0)
            return i;
    }
    return row->finding.impact;
}

static void append_section(struct text *out, const struct page *page, enum section section)
{
    size_t ranks = section == SECTION_MATTER_MOST ? page->matter_most.count : IMPACT_BY_DESIGN + 1;
    bool has_heading = false;
    for (size_t rank = 0; rank < ranks; rank++) {
        FOR_EACH(const struct finding_builds, row, page->rows, page->row_count) {
            if (section_of(page, row) != section || rank_of(page, row) != rank)
                continue;
            if (!has_heading)
                text_format(out,
                            "%s## %s\n\n| What happens | Builds | `epconform run` | Upstream |\n"
                            "|---|---|---|---|\n",
                            out->length > 0 ? "\n" : "", headings[section]);
            has_heading = true;
            append_row(out, row);
        }
    }
}

static bool check_row(const struct finding_builds *row, const struct node *id, struct error *error)
{
    if (row->builds.failed || row->regression.failed || row->run.failed || row->invariant.failed)
        return FAIL_MEMORY(error);
    if (row->builds.length == 0 && !row->finding.builds)
        return NODE_FAIL(
            id, error, "no known failure names '%s' on Linux x64, so it needs `builds`", id->text);
    if (row->builds.length > 0 && (row->finding.builds || row->finding.run))
        return NODE_FAIL(id, error, "the known failures give the `builds` and `run` of '%s'",
                         id->text);
    return true;
}

static bool load_page(struct page *page, const struct definitions *definitions,
                      const struct suite *suite, struct error *error)
{
    const struct node *document = findings_load(definitions, &page->arena, error);
    if (!document)
        return false;
    const struct node *chosen = node_get(document, "matter-most");
    for (size_t i = 0; i < node_item_count(chosen); i++) {
        if (!findings_get(document, node_item(chosen, i), &(struct finding){0}, error))
            return false;
    }
    const struct node *findings = node_get(document, "findings");
    page->rows = arena_allocate(&page->arena, findings->count, sizeof *page->rows);
    if (!page->rows)
        return FAIL_MEMORY(error);
    page->row_count = findings->count;
    for (size_t i = 0; i < page->row_count; i++) {
        if (!findings_get(document, findings->keys[i], &page->rows[i].finding, error))
            return false;
    }
    const struct node *runtimes = node_get(document, "runtimes");
    for (size_t i = 0; i < node_item_count(runtimes); i++) {
        if (!finding_builds_add(definitions, suite, node_item(runtimes, i), page->rows,
                                page->row_count, error))
            return false;
    }
    for (size_t i = 0; i < page->row_count; i++) {
        if (!check_row(&page->rows[i], findings->keys[i], error))
            return false;
    }
    return node_add_names(chosen, &page->arena, &page->matter_most, error);
}

bool findings_page_append(const struct definitions *definitions, const struct suite *suite,
                          struct text *out, struct error *error)
{
    if (!suite->is_whole)
        return FAIL(error, "'list findings' takes no scenario");
    struct page page = {0};
    bool is_loaded = load_page(&page, definitions, suite, error);
    for (int section = 0; is_loaded && section < SECTION_COUNT; section++)
        append_section(out, &page, (enum section)section);
    for (size_t i = 0; i < page.row_count; i++) {
        text_free(&page.rows[i].builds);
        text_free(&page.rows[i].regression);
        text_free(&page.rows[i].run);
        text_free(&page.rows[i].invariant);
    }
    arena_free(&page.arena);
    return is_loaded;
}
