#include "base/file.h"
#include "base/map.h"
#include "base/number.h"
#include "base/suggest.h"
#include "base/utf.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

TestSuite(base, .timeout = 120);

Test(base, errors_gain_context_in_front)
{
    struct error error;
    error_set(&error, "byte %d", 7);
    error_wrap(&error, "%s", "a.nettrace");
    cr_assert_str_eq(error.message, "a.nettrace: byte 7");
}

Test(base, an_arena_refuses_a_size_that_overflows)
{
    struct arena arena = {0};
    cr_assert_null(arena_allocate(&arena, SIZE_MAX / 2, 4));
    cr_assert_not_null(arena_allocate(&arena, 0, 4));
    cr_assert_str_eq(arena_format(&arena, "%40000s", "x") + 39999, "x");
    arena_free(&arena);
}

Test(base, controls_and_bad_bytes_stay_text)
{
    static const char input[] = "\x1b[2J\n\xff\xc2\x9b\xc3\xa9\"\\";
    struct text text = {0};
    text_append_quoted(&text, input, strlen(input));
    cr_assert_str_eq(text_string(&text), "\"\\x1b[2J\\n\\xff\\u009b\xc3\xa9\\\"\\\\\"");
    text_free(&text);
}

Test(base, shell_words_are_quoted_when_they_need_it)
{
    struct text text = {0};
    text_append_shell_word(&text, "dotnet:/opt/x");
    text_append_shell_word(&text, "it's $HOME");
    text_append_shell_word(&text, "");
    cr_assert_str_eq(text_string(&text), "dotnet:/opt/x'it'\\''s $HOME'''");
    text_free(&text);
}

Test(base, utf16_round_trips_and_replaces_lone_surrogates)
{
    struct text wide = {0};
    struct text narrow = {0};
    utf8_append_as_utf16(&wide, "a\xc3\xa9\xf0\x9f\x98\x80");
    cr_assert_eq(wide.length, 8);
    cr_assert_arr_eq(wide.bytes, "a\0\xe9\0\x3d\xd8\x00\xde", 8);
    utf16_append_as_utf8(&narrow, (const uint8_t *)wide.bytes, 4);
    utf16_append_as_utf8(&narrow, (const uint8_t *)wide.bytes + 4, 1);
    cr_assert_str_eq(text_string(&narrow), "a\xc3\xa9\xf0\x9f\x98\x80\xef\xbf\xbd");
    text_free(&wide);
    text_free(&narrow);
}

Test(base, files_read_the_same_however_they_were_saved)
{
    static const struct {
        const char *bytes;
        size_t size;
    } saved[] = {{"\xef\xbb\xbfx\r\ny", 7},
                 {"\xff\xfex\0\r\0\n\0y\0", 10},
                 {"\xfe\xff\0x\0\n\0y", 8},
                 {"x\0\n\0y\0", 6},
                 {"x\ry", 3}};
    for (size_t i = 0; i < COUNT_OF(saved); i++) {
        struct text text = {0};
        text_append_bytes(&text, saved[i].bytes, saved[i].size);
        utf_normalise_file(&text);
        cr_assert_str_eq(text_string(&text), "x\ny", "form %zu", i);
        text_free(&text);
    }
}

Test(base, a_map_keeps_its_values_as_it_grows)
{
    struct map map = {0};
    for (size_t i = 0; i < 1000; i++)
        cr_assert_eq(*map_insert(&map, &i, sizeof i, i * 2), i * 2);
    for (size_t i = 0; i < 1000; i++)
        cr_assert_eq(*map_insert(&map, &i, sizeof i, 0), i * 2);
    cr_assert_null(map_find(&map, "absent", 6));
    map_free(&map);
}

Test(base, numbers_are_decimal_or_0x_and_whole)
{
    uint64_t value;
    double real;
    cr_assert(number_parse_unsigned("010", &value) && value == 10);
    cr_assert(number_parse_unsigned("0xFFFFFFFFFFFFFFFF", &value) && value == UINT64_MAX);
    cr_assert(number_parse_hex("ff", &value) && value == 255);
    cr_assert_not(number_parse_unsigned("18446744073709551616", &value));
    cr_assert_not(number_parse_unsigned("10ms", &value));
    cr_assert_not(number_parse_unsigned("-1", &value));
    cr_assert_not(number_parse_unsigned("0x", &value));
    cr_assert(number_parse_real("-2.5", &real) && real == -2.5);
    cr_assert_not(number_parse_real("nan", &real));
    cr_assert_not(number_parse_real("1,5", &real));
}

Test(base, a_near_name_is_suggested_and_otherwise_all_are_listed)
{
    static const char *const names[] = {"expect", "steps", NULL};
    struct error error = {"bad"};
    suggest_from_list("setps", names, &error);
    cr_assert_str_eq(error.message, "bad; did you mean 'steps'?");
    error_set(&error, "bad");
    suggest_from_list("zzz", names, &error);
    cr_assert_str_eq(error.message, "bad; choose from expect, steps");
}

Test(base, files_are_written_listed_limited_and_removed)
{
    char folder[] = "/tmp/epconform-test-XXXXXX";
    cr_assert_not_null(mkdtemp(folder));
    struct arena arena = {0};
    struct error error;
    const char *path = arena_format(&arena, "%s/deep/b.yaml", folder);
    cr_assert(file_write_atomically(path, "hello", 5, &error));
    cr_assert(file_write_atomically(arena_format(&arena, "%s/a.txt", folder), "", 0, &error));

    string_array paths = {0};
    cr_assert(file_list(folder, ".yaml", &arena, &paths, &error));
    cr_assert_eq(paths.count, 1);
    cr_assert_str_eq(paths.items[0], path);

    struct text content = {0};
    cr_assert_not(file_read(path, 4, &content, &error));
    cr_assert_not_null(strstr(error.message, "b.yaml: the file is larger than the limit of 4"));
    cr_assert_not(file_write_atomically("/dev/full", "x", 1, &error));
    cr_assert_str_eq(error.message, "cannot write /dev/full: No space left on device");
    cr_assert(file_remove_tree(folder, &error));
    cr_assert_not(file_exists(folder));
    text_free(&content);
    free(paths.items);
    arena_free(&arena);
}

Test(text, safe_formatting_keeps_only_the_line_break_of_the_format)
{
    struct text text = {0};
    text_format_safely(&text, "%s: %d\n", "a\033\n", 1);
    text_format_safely(&text, "%s", "b\n");
    cr_expect_str_eq(text_string(&text), "a\\x1b\\n: 1\nb\\n");
    text_free(&text);
}
