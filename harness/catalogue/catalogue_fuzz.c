// Parses the input as a catalogue file, and then decodes it as the payload of each event in it.
#include "catalogue/catalogue.h"
#include "catalogue/payload.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct catalogue catalogue = {0};
    struct nettrace_payload payload = {0};
    struct text text = {0};
    struct error error;
    text_append_bytes(&text, bytes, size);
    catalogue_parse(&catalogue, "input", text_string(&text), &error);
    for (size_t i = 0; i < catalogue.events.count && i < 8; i++) {
        struct nettrace_type type = {.payload = catalogue.events.items[i].payload,
                                     .pointer_size = 8};
        struct nettrace_event event = {
            .type = &type, .payload = bytes, .payload_size = (uint32_t)size};
        nettrace_payload_decode(&payload, &event, &error);
        nettrace_value_format(&payload.root, &text);
    }
    text_free(&text);
    nettrace_payload_free(&payload);
    catalogue_free(&catalogue);
    return 0;
}
