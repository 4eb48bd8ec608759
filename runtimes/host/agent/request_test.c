#include "host/agent/request.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

TestSuite(request, .timeout = 120);

// A verb with a key of each kind, which answers with what it read.
static void echo(request *self)
{
    request_require(self, "text");
    const char *text = request_text(self, "text", "");
    uint32_t count = request_number(self, "count", 7, 1, 100);
    unsigned colour = request_choice(self, "colour", "red|green|greenish");
    bool loud = request_flag(self, "loud", true);
    if (!request_accept(self))
        return;
    request_answer_text(self, "text", text);
    request_answer_number(self, "count", count);
    request_answer_number(self, "colour", colour);
    request_answer_flag(self, "loud", loud);
}

static void expect_answer(const char *line, const char *expected)
{
    char *answer = NULL;
    size_t size = 0;
    FILE *output = open_memstream(&answer, &size);
    char *copy = strdup(line);
    request asked;
    request_parse(&asked, copy, output);
    if (!asked.refusal)
        echo(&asked);
    request_finish(&asked);
    request_finish(&asked);
    fclose(output);
    cr_expect_str_eq(answer, expected, "%s gave %s", line, answer);
    free(copy);
    free(answer);
}

static void expect_error(const char *line, const char *message)
{
    char expected[300];
    snprintf(expected, sizeof expected, "error message=\"%s\"\n", message);
    expect_answer(line, expected);
}

static void expect_text(const char *line, const char *expected)
{
    char *copy = strdup(line);
    request asked;
    request_parse(&asked, copy, NULL);
    cr_expect_str_eq(request_text(&asked, "text", "(missing)"), expected);
    free(copy);
}

Test(request, a_blank_line_has_no_verb)
{
    char line[] = " \t\r\n";
    request asked;
    request_parse(&asked, line, NULL);
    cr_assert_null(asked.verb);
}

Test(request, missing_keys_take_their_defaults)
{
    expect_answer("echo text=a\n", "ok text=a count=7 colour=0 loud=true\n");
}

Test(request, keys_come_in_any_order_with_any_blanks)
{
    expect_answer("  echo\tloud=false  colour=greenish count=100 text=a=b \r\n",
                  "ok text=a=b count=100 colour=2 loud=false\n");
}

Test(request, an_answer_is_quoted_where_it_must_be)
{
    expect_answer("echo text=", "ok text=\"\" count=7 colour=0 loud=true\n");
    expect_answer("echo text=\"a \\\"\\\\\\n\\r\\t\\u001b\"",
                  "ok text=\"a \\\"\\\\\\n\\r\\t\\u001b\" count=7 colour=0 loud=true\n");
}

Test(request, code_units_become_utf8)
{
    expect_text("echo text=\"\\u0041\\u00e9\\u20AC\"", "A\xC3\xA9\xE2\x82\xAC");
    expect_text("echo text=\"\\ud83d\\ude00\"", "\xF0\x9F\x98\x80");
    expect_text("echo text=\"\\ud83dx\"", "\xED\xA0\xBDx");
    expect_text("echo text=\"\\u0000\"", "\xC0\x80");
}

Test(request, a_malformed_line_is_refused)
{
    expect_error("echo text", "expected key=value, not 'text'");
    expect_error("echo =a b=c", "expected key=value, not '=a'");
    expect_error("echo text=a text=b", "text is given twice");
    expect_error("echo text=\"a", "the value of text has no closing quote");
    expect_error("echo text=\"a\"b", "the value of text goes on after its closing quote");
    expect_error("echo text=\"\\q\"", "the value of text has a bad escape");
    expect_error("echo text=\"\\u12\"", "the value of text has a bad escape");
    expect_error("echo text=\"\\", "the value of text has a bad escape");
}

Test(request, too_many_keys_are_refused)
{
    char line[512] = "echo";
    for (int i = 0; i <= REQUEST_MAX_KEYS; i++)
        snprintf(line + strlen(line), sizeof line - strlen(line), " k%d=1", i);
    expect_error(line, "a request has at most 32 keys");
}

Test(request, a_bad_key_or_value_is_refused)
{
    expect_error("echo", "echo needs the key text");
    expect_error("echo text=a size=1", "echo has no key size");
    expect_error("echo text=a colour=gree", "colour must be one of red|green|greenish, not 'gree'");
    expect_error("echo text=a loud=1", "loud must be one of false|true, not '1'");
}

Test(request, a_number_is_decimal_digits_within_its_range)
{
    const char *wrong[] = {"", "0", "101", "-1", "+1", "0x10", "1.5", "18446744073709551617"};
    for (size_t i = 0; i < sizeof wrong / sizeof wrong[0]; i++) {
        char line[100];
        char message[100];
        snprintf(line, sizeof line, "echo text=a count=%s", wrong[i]);
        snprintf(message, sizeof message, "count must be a whole number from 1 to 100, not '%s'",
                 wrong[i]);
        expect_error(line, message);
    }
}
