#include "base/file.h"
#include "base/utf.h"
#include "golden/drafts.h"
#include "yaml/test_yaml.h"

#include <stdlib.h>

#define HEADER "# epconform golden 2\n# recorded from: coreclr 9\n"

static char folder[] = "/tmp/epconform-golden-XXXXXX";
static struct error error;

static void enter_folder(void)
{
    cr_assert(mkdtemp(folder));
}

static void leave_folder(void)
{
    file_remove_tree(folder, &error);
}

TestSuite(golden, .timeout = 120, .init = enter_folder, .fini = leave_folder);

static const char *inside(const char *path)
{
    return arena_format(&test_arena, "%s/%s", folder, path);
}

// "FROM|WHY|LINES|", or the error.
static const char *load(const char *path)
{
    struct golden golden;
    if (!golden_load(path, &test_arena, &golden, &error))
        return error.message;
    return arena_format(&test_arena, "%s|%s|%s|", golden.recorded_from,
                        golden.why ? golden.why : "", golden.lines);
}

static const char *load_bytes(const char *bytes, size_t size)
{
    cr_assert(file_write_atomically(inside("g.golden"), bytes, size, &error));
    return load(inside("g.golden"));
}

static const char *load_text(const char *content)
{
    return load_bytes(content, strlen(content));
}

Test(golden, reads_the_same_however_it_was_saved)
{
    static const char wanted[] = "coreclr 9||thread#1 P/A\nthread#1 P/B\n|";
    static const struct example examples[] = {
        {HEADER "thread#1 P/A\nthread#1 P/B\n", wanted},
        {HEADER "\n# a note\n  thread#1 P/A \t\n\nthread#1 P/B", wanted},
        {"\xef\xbb\xbf# epconform golden 1 \r\n# recorded from: coreclr 9\r\n"
         "thread#1 P/A\r\nthread#1 P/B\r\n",
         wanted},
    };
    assert_examples(load_text, examples);
    struct text wide = {0};
    utf8_append_as_utf16(&wide, examples[2].input);
    cr_assert_str_eq(load_bytes(wide.bytes, wide.length), wanted);
    text_free(&wide);
}

Test(golden, damage_is_refused)
{
    static const struct example examples[] = {
        {"", "g.golden:1: a golden begins with '# epconform golden 2'"},
        {"thread#1 P/A\n", "a golden begins with"},
        {"# epconform golden 3\n", "g.golden:1: the golden's format is newer"},
        {"# epconform golden 1\nthread#1 P/A\n", "'# recorded from: ...' is missing"},
        {HEADER "<<<<<<< HEAD\n", "g.golden:3: expected an event"},
    };
    assert_examples(load_text, examples);
    cr_assert(strstr(load_bytes(HEADER, sizeof HEADER), "holds a NUL"));
}

Test(golden, a_pending_golden_reads_back_and_replaces_nothing)
{
    struct golden golden = {"mono\nthread#9", "it differs", .lines = "thread#1 P/A\n"};
    const char *path = golden_path(folder, "area/g", "mono", &test_arena);
    struct draft_outcome draft_outcome = {0};
    cr_assert(drafts_add(inside("drafts"), path, "a case", &golden, &error));
    cr_assert(drafts_write(inside("drafts"), &test_arena, &draft_outcome, &error));
    free(draft_outcome.pending.items);
    cr_assert_not(file_exists(path));
    cr_assert_str_eq(load(inside("area/g.mono.golden.pending")),
                     "mono\\nthread#9|it differs|thread#1 P/A\n|");
}

Test(golden, the_nearest_folder_is_used)
{
    const char *scenario = inside("a/b/s.yaml");
    cr_assert(file_make_folders(inside("fixtures/goldens"), &error));
    cr_assert_str_eq(golden_folder(scenario, &test_arena), inside("fixtures/goldens"));
    cr_assert(file_make_folders(inside("a/goldens"), &error));
    cr_assert_str_eq(golden_folder(scenario, &test_arena), inside("a/goldens"));
}
