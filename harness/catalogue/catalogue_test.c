#include "catalogue/layout.h"
#include "catalogue/test_catalogue.h"

#include <criterion/criterion.h>

TestSuite(catalogue, .timeout = 120);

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

Test(catalogue, an_included_array_keeps_its_count)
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

static const char *fields_of(uint32_t id, uint8_t pointer_size, struct text bytes)
{
    struct nettrace_type type = {
        .payload =
            catalogue_find(test_catalogue(), "Microsoft-Windows-DotNETRuntime", id, 0)->payload,
        .layout = NETTRACE_LAYOUT_EXACT,
        .pointer_size = pointer_size,
    };
    struct nettrace_event event = {.type = &type,
                                   .payload = (const uint8_t *)bytes.bytes,
                                   .payload_size = (uint32_t)bytes.length};
    struct error error;
    cr_assert(nettrace_payload_fits(&event, false, &error), "%s", error.message);
    const char *fields = test_fields(&event);
    text_free(&bytes);
    return fields;
}

Test(catalogue, padded_structs_are_laid_out_as_in_c_for_either_pointer)
{
    assert_holds(
        fields_of(209, 8,
                  packed("2282 2248 2248", 0, 1, U64(9), 2, 5, -1, 80, U64(1), 6, -1, 98, U64(2))),
        "[{Index=5, Count=80, Size=0x1}, {Index=6, Count=98, Size=0x2}]");
    assert_holds(fields_of(209, 4, packed("2282 2244", 0, 1, U64(9), 1, 5, -1, 80, 1)),
                 "[{Index=5, Count=80, Size=0x1}]");
    assert_holds(fields_of(208, 8, packed("22 444488", 0, 1, 1, 2, 3, -1, U64(4), U64(5))),
                 "TimeRelocate=3, TotalRefs=0x4, ZeroRefs=0x5}");
    assert_holds(fields_of(208, 4, packed("22 44444", 0, 1, 1, 2, 3, 4, 5)),
                 "TimeRelocate=3, TotalRefs=0x4, ZeroRefs=0x5}");
}

Test(catalogue, a_renamed_field_answers_to_both_names)
{
    cr_assert_str_eq(fields_of(300, 8, packed("2w8", 0, "RuntimeInit", U64(7))),
                     "{ClrInstanceID=0, Name=\"RuntimeInit\", Timestamp=7}");
    const struct nettrace_field *payload =
        &catalogue_find(test_catalogue(), "Microsoft-Windows-DotNETRuntimeRundown", 300, 0)
             ->payload;
    cr_assert_eq(nettrace_field_member(payload, "Name"), &payload->members[1]);
    cr_assert_eq(nettrace_field_member(payload, "CheckpointName"), &payload->members[1]);
    cr_assert_null(nettrace_field_member(payload, "Checkpoint"));
}

// The counts are those of the manifest compiled into clretwrc.dll of .NET 11.0.0.
Test(catalogue, has_every_version_of_the_manifest_and_no_other)
{
    static const struct {
        const char *provider;
        size_t versions;
    } providers[] = {
        {"Microsoft-Windows-DotNETRuntime", 211},
        {"Microsoft-Windows-DotNETRuntimeRundown", 51},
        {"Microsoft-Windows-DotNETRuntimeStress", 3},
        {"Microsoft-Windows-DotNETRuntimePrivate", 185},
        {"Microsoft-DotNETRuntimeMonoProfiler", 65},
    };
    const struct catalogue *catalogue = test_catalogue();
    for (size_t i = 0; i < COUNT_OF(providers); i++) {
        size_t count = 0;
        for (size_t j = 0; j < catalogue->events.count; j++)
            count += strcmp(catalogue->events.items[j].provider, providers[i].provider) == 0;
        cr_assert_eq(count, providers[i].versions, "%s has %zu", providers[i].provider, count);
    }
}

#define START "format 1\nprovider P\n"

Test(catalogue, mistakes_are_reported_with_their_line)
{
    static const char *const cases[][2] = {
        {"provider P", "x:1: a catalogue file starts with 'format 1'"},
        {"format 9", "this is format 9"},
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

// A search for each field would take many minutes.
Test(catalogue, compares_very_wide_layouts_whose_fields_have_shifted)
{
    const size_t count = 300000;
    struct arena arena = {0};
    struct nettrace_field *fields = arena_allocate(&arena, count + 1, sizeof *fields);
    for (size_t i = 0; i <= count; i++)
        fields[i] = (struct nettrace_field){.name = arena_format(&arena, "F%zu", i), .size = 1};
    struct nettrace_field before = {.members = fields, .member_count = count};
    struct nettrace_field after = {.members = fields + 1, .member_count = count};
    cr_assert_eq(nettrace_layout_compare(&before, &after, NULL, NULL, NULL),
                 2); // one gone, one new
    arena_free(&arena);
}
