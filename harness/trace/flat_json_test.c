#include "trace/print.h"
#include "trace/test_trace.h"

TestSuite(flat_json, .timeout = 120);

static uint32_t next_unit(uint64_t *state)
{
    static const uint16_t odd[] = {0,    0,    0,     1,      2,      '"',    '\\',  '\n',
                                   0x7f, 0x85, 0x141, 0x2028, 0xd83d, 0xde00, 0xffff};
    *state = *state * 6364136223846793005ULL + 1442695040888963407ULL;
    uint32_t pick = (uint32_t)(*state >> 33) % (4 * COUNT_OF(odd));
    return pick < COUNT_OF(odd) ? odd[pick] : 'A' + pick;
}

// Random bytes, cut to the length that the layout takes of them.
static struct text payload_for(const struct nettrace_type *type, uint64_t *state)
{
    struct text bytes = {0};
    for (int i = 0; i < 400; i++)
        pack(&bytes, "2", next_unit(state));
    struct nettrace_event event = {
        .type = type, .payload = (uint8_t *)bytes.bytes, .payload_size = (uint32_t)bytes.length};
    struct nettrace_payload decoded = {0};
    struct error unused;
    nettrace_payload_decode(&decoded, &event, &unused);
    text_truncate(&bytes, decoded.used);
    nettrace_payload_free(&decoded);
    return bytes;
}

Test(flat_json, prints_what_decoding_would_for_every_catalogued_layout)
{
    const struct catalogue *catalogue = test_catalogue();
    struct nettrace_header header = {.frequency = 1};
    struct nettrace_printer printers[] = {{.header = &header}, {.header = &header}};
    uint64_t state = 1;
    size_t flat_count = 0;
    for (size_t i = 0; i < catalogue->events.count; i++) {
        struct nettrace_type type = {.index = i,
                                     .provider = "P",
                                     .name = "E",
                                     .layout = NETTRACE_LAYOUT_EXACT,
                                     .payload = catalogue->events.items[i].payload,
                                     .pointer_size = i % 2 ? 4 : 8};
        for (uint32_t round = 0; round < 8; round++) {
            struct text bytes = payload_for(&type, &state);
            struct nettrace_event event = {.type = &type,
                                           .payload = (uint8_t *)bytes.bytes,
                                           .payload_size = (uint32_t)bytes.length -
                                                           (round == 7 && bytes.length > 0)};
            for (size_t j = 0; j < 2; j++) {
                text_truncate(&printers[j].output, 0);
                nettrace_print_json(&printers[j], &event);
            }
            printers[1].types.items[i]->flat.is_usable = false;
            if (strcmp(printers[0].output.bytes, printers[1].output.bytes) != 0)
                cr_assert_fail("%s%s", printers[0].output.bytes, printers[1].output.bytes);
            text_free(&bytes);
        }
        flat_count += printers[0].types.items[i]->flat.is_usable;
    }
    cr_assert_gt(flat_count, 400);
    nettrace_printer_free(&printers[0]);
    nettrace_printer_free(&printers[1]);
}
