#include "config.h"

#include "testing.h"

#include <criterion/criterion.h>
#include <errno.h>

static ep_config config;

static void clear_config(void)
{
    ep_config_clear(&config);
}

TestSuite(config, .fini = clear_config, .timeout = 120);

static const ep_filter *parse(const char *text)
{
    ep_config_clear(&config);
    cr_assert_eq(ep_config_parse_providers(&config, text), 0, "%s", text);
    return config.filters;
}

Test(config, omitted_empty_and_junk_fields_differ)
{
    const struct {
        const char *text;
        uint64_t keywords;
        uint32_t level;
    } cases[] = {
        {"P", 0, 5},
        {"P:", 0, 5},
        {"P:10", 0x10, 5},
        {"P:0x10:3", 0x10, 3},
        {"P::4", UINT64_MAX, 4},
        {"P:junk:junk", 0, 0},
        {"P:1:", 1, 5},
        {"P:1::a=b", 1, UINT32_MAX},
        {"P:1:4,", 1, 4},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ep_filter *filter = parse(cases[i].text);
        cr_assert_eq(config.filter_count, 1, "%s", cases[i].text);
        cr_assert_str_eq(filter->provider, "P");
        cr_assert_eq(filter->keywords, cases[i].keywords, "%s", cases[i].text);
        cr_assert_eq(filter->level, cases[i].level, "%s", cases[i].text);
    }
}

Test(config, no_text_means_the_default_providers)
{
    cr_assert_eq(parse("")->keywords, 0x4c14fccbd);
    cr_assert_eq(config.filter_count, 3);
    cr_assert_not_null(ep_config_find(&config, EP_SAMPLER_PROVIDER));
}

Test(config, an_entry_needs_a_name)
{
    const char *const texts[] = {":1:4", ",P", "P,,Q", "P,:1"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        cr_assert_eq(ep_config_parse_providers(&config, texts[i]), EINVAL, "%s", texts[i]);
        ep_config_clear(&config);
    }
}

Test(config, arguments_split_outside_quotes)
{
    const ep_filter *filter = parse("P:1:4:a=1;b=\"x;y=z\";;c;d=:dropped");
    const eventpipe_argument expected[] = {{"a", "1"}, {"b", "x;y=z"}, {"c", ""}, {"d", ""}};
    cr_assert_eq(filter->argument_count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        cr_assert_str_eq(filter->arguments[i].key, expected[i].key);
        cr_assert_str_eq(filter->arguments[i].value, expected[i].value);
    }
}

Test(config, names_match_exactly_and_the_first_wins)
{
    parse("P:1,P:2");
    cr_assert_eq(ep_config_find(&config, "P")->keywords, 1);
    cr_assert_null(ep_config_find(&config, "p"));
}

Test(config, the_catch_all_needs_every_keyword_and_level)
{
    parse("*::5");
    cr_assert_not_null(ep_config_find(&config, "P"));
    cr_assert_null(ep_config_find_named(&config, "P"));
    parse("*::4");
    cr_assert_null(ep_config_find(&config, "P"));
    parse("*:1:5");
    cr_assert_null(ep_config_find(&config, "P"));
}

static bool passes(ep_filter filter, uint32_t id, uint32_t level, uint64_t keywords)
{
    return ep_filter_passes(&filter,
                            &(eventpipe_event){.id = id, .level = level, .keywords = keywords});
}

Test(config, filters_by_keywords_level_and_id)
{
    ep_filter filter = {.keywords = UINT64_C(1) << 43 | 1, .level = 3};
    cr_assert(passes(filter, 1, 3, 3));
    cr_assert(passes(filter, 1, 0, UINT64_C(1) << 43));
    cr_assert(passes(filter, 1, 3, 0));
    cr_assert(passes(filter, 1, 3, 0xF00000000000));
    cr_assert_not(passes(filter, 1, 3, 2));
    cr_assert_not(passes(filter, 1, 4, 1));
    cr_assert(passes((ep_filter){.level = 0}, 1, 5, 0));

    filter.ids = (uint32_t[]){7, 9};
    filter.id_count = 2;
    cr_assert(passes(filter, 8, 3, 1) && !passes(filter, 9, 3, 1));
    filter.only_listed_ids = true;
    cr_assert(!passes(filter, 8, 3, 1) && passes(filter, 9, 3, 1) && !passes(filter, 9, 4, 1));
}
