#include "target/version.h"
#include "yaml/test_yaml.h"

TestSuite(version, .timeout = 120);

static struct error error;

// The input is [VERSION, RANGES].
static const char *place(const char *content)
{
    const struct node *pair = test_yaml(content);
    bool inside;
    if (!version_in_ranges(node_item(pair, 1), node_item(pair, 0)->text, &inside, &error))
        return error.message;
    return inside ? "<inside>" : "<outside>";
}

Test(version, parts_compare_as_numbers)
{
    static const struct example examples[] = {
        {"[10.0.9, '<10.0.12']", "<inside>"},   {"[10.0.12, '<10.0.12']", "<outside>"},
        {"[10.0.12, '<=10.0.12']", "<inside>"}, {"[9.0.4, '>=10']", "<outside>"},
        {"[10.0.0, '>=10']", "<inside>"},       {"[10.0.12, '=10.0.12']", "<inside>"},
    };
    assert_examples(place, examples);
}

Test(version, a_short_bound_stands_for_all_its_patches)
{
    static const struct example examples[] = {
        {"[10.0.12, '10.0']", "<inside>"}, {"[10.1.0, '10.0']", "<outside>"},
        {"[10.0.12, '>10']", "<outside>"}, {"[10.0.12, '<=10']", "<inside>"},
        {"[10, '>=10.0.1']", "<outside>"},
    };
    assert_examples(place, examples);
}

Test(version, comparisons_must_all_hold_and_one_range_of_a_list)
{
    static const struct example examples[] = {
        {"[9.0.4, '>=9 <10.0.12']", "<inside>"},        {"[8.0.15, '>=9 <10.0.12']", "<outside>"},
        {"[10.0.12, '>= 9  < 10.0.12 ']", "<outside>"}, {"[8.0.15, ['8', '>=10']]", "<inside>"},
        {"[9.0.4, ['8', '>=10']]", "<outside>"},
    };
    assert_examples(place, examples);
}

Test(version, a_suffix_is_ignored_and_a_word_is_in_no_range)
{
    static const struct example examples[] = {
        {"[11.0.0-preview.3, '>=11.0.0']", "<inside>"},
        {"[10.0.12+95017c7, '10.0.12']", "<inside>"},
        {"[main, '<10']", "<outside>"},
    };
    assert_examples(place, examples);
    bool inside = false;
    cr_assert(version_in_ranges(NULL, "main", &inside, &error) && inside);
}

Test(version, a_wrong_range_is_refused_with_its_place)
{
    static const struct example examples[] = {
        {"[9, '>=nine']", "t.yaml:1:5: '>=nine' is not a range"},
        {"[9, '9.x']", "is not a range"},
        {"[9, '>=9,<10']", "is not a range"},
        {"[9, ['9', '~9']]", "t.yaml:1:11: '~9' is not a range"},
        {"[9, []]", "a version range is missing"},
    };
    assert_examples(place, examples);
}

Test(version, builds_are_in_the_order_of_semantic_versioning)
{
    static const char *const versions[] = {"9.0.23",
                                           "10.0.9",
                                           "10.0.10",
                                           "11.0.0-1",
                                           "11.0.0-alpha.1",
                                           "11.0.0-preview.2",
                                           "11.0.0-preview.2.100",
                                           "11.0.0-preview.10.1",
                                           "11.0.0-rc.1",
                                           "11.0.0"};
    for (size_t i = 0; i < COUNT_OF(versions); i++) {
        for (size_t j = 0; j < COUNT_OF(versions); j++) {
            int order = version_order(versions[i], versions[j]);
            cr_expect(i < j   ? order < 0
                      : i > j ? order > 0
                              : order == 0,
                      "%s, %s", versions[i], versions[j]);
        }
    }
}
