#include "catalogue/test_catalogue.h"

#include <criterion/criterion.h>

TestSuite(catalogue, .timeout = 60);

Test(catalogue, finds_a_version_or_the_one_below_it)
{
    const struct catalogue *catalogue = test_catalogue();
    const char *provider = "microsoft-windows-dotnetruntime";
    cr_assert_eq(catalogue_find(catalogue, provider, 1, 1)->payload.member_count, 5);
    cr_assert_eq(catalogue_find(catalogue, provider, 1, 9)->version, 2);
    cr_assert_null(catalogue_find(catalogue, provider, 204, 2));
    cr_assert_null(catalogue_find(catalogue, "Other", 1, 1));
    cr_assert(catalogue_has_provider(catalogue, provider) &&
              !catalogue_has_provider(catalogue, "X"));
    size_t count = 0;
    for (const struct catalogue_event *event = NULL;
         (event = catalogue_next_named(catalogue, NULL, "GCStart", event));)
        count++;
    cr_assert_eq(count, 3);
}

Test(catalogue, a_spliced_array_keeps_its_count)
{
    struct catalogue catalogue = {0};
    struct error error;
    cr_assert(catalogue_parse(&catalogue, "x",
                              "format 1 provider P enum E One=1 # a comment\n"
                              "struct S N:u8 Items:u16=E[N]@varies event 1 A v0 First:u8 v1+ ...S",
                              &error));
    struct nettrace_type type = {.payload = catalogue_find(&catalogue, "P", 1, 1)->payload};
    const uint8_t bytes[] = {9, 2, 1, 0, 5, 0};
    struct nettrace_event event = {.type = &type, .payload = bytes, .payload_size = sizeof bytes};
    cr_assert_str_eq(test_fields(&event), "{First=9, N=2, Items=[One, 5]}");
    struct nettrace_payload payload = {0};
    cr_assert(nettrace_payload_decode(&payload, &event, &error));
    cr_assert_eq(nettrace_value_find(&payload.root, "Items[1]")->number, 5);
    cr_assert_eq(nettrace_value_find(&payload.root, "Items.0")->field->role, NETTRACE_ROLE_VARIES);
    cr_assert_null(nettrace_value_find(&payload.root, "Items.2"));
    cr_assert_null(nettrace_value_find(&payload.root, "First.x"));
    nettrace_payload_free(&payload);
    catalogue_free(&catalogue);
}

#define START "format 1\nprovider P\n"

Test(catalogue, mistakes_are_reported_with_their_line)
{
    static const char *const cases[][2] = {
        {"provider P", "x:1: a catalogue file starts with 'format 1'"},
        {"format 2", "this is format 2"},
        {"format 1 event 1 A v0", "before any provider"},
        {START "evnt", "x:3: unknown word 'evnt'; did you mean 'event'?"},
        {START "event", "the file ends where"},
        {START "event one A v0", "'one' is not a number"},
        {START "event 1 A X:u8", "a version, such as v0, should follow 'A'"},
        {START "event 1 A v0 v0", "version 0 of event 1 is defined twice"},
        {START "event 1 A v0\n\nX:u9", "x:5: 'u9' is neither a type nor a struct"},
        {START "event 1 A v0 X:u8@adress", "did you mean 'address'?"},
        {START "event 1 A v0 X:u8=E", "no enum called 'E'"},
        {START "event 1 A v0 X:u8[2", "should end with ]"},
        {START "event 1 A v0 N:string X:u8[N]", "no integer field called 'N' comes before 'X'"},
        {START "event 1 A v0 ...S", "no struct called 'S'"},
        {START "enum E A=x", "'x' is not a number"},
        {START "enum E enum E", "'E' is defined twice"},
        {START "struct A a:u8 b:u8 c:u8 d:u8 e:u8 struct B a:A b:A c:A d:A e:A "
               "struct C a:B b:B c:B d:B e:B struct D a:C b:C c:C d:C e:C struct E a:D b:D",
         "at most 1024 fields"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct catalogue catalogue = {0};
        struct error error;
        cr_assert_not(catalogue_parse(&catalogue, "x", cases[i][0], &error), "%s", cases[i][0]);
        assert_holds(error.message, cases[i][1]);
        catalogue_free(&catalogue);
    }
}
