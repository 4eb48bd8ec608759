#ifndef CATALOGUE_TEST_CATALOGUE_H
#define CATALOGUE_TEST_CATALOGUE_H

#include "catalogue/catalogue.h"
#include "catalogue/payload.h"
#include "nettrace/test_writer.h"

#include <criterion/criterion.h>

// The shipped catalogue, loaded once.
static inline const struct catalogue *test_catalogue(void)
{
    static struct catalogue catalogue;
    struct error error;
    if (catalogue.events.count == 0)
        cr_assert(catalogue_load(&catalogue, &error), "%s", error.message);
    return &catalogue;
}

// Valid until the next call.
static inline const char *test_fields(const struct nettrace_event *event)
{
    static struct text text;
    static struct nettrace_payload payload;
    struct error error;
    text_truncate(&text, 0);
    if (nettrace_payload_decode(&payload, event, &error))
        nettrace_value_format(&payload.root, &text);
    else
        text_append(&text, error.message);
    return text_string(&text);
}

#endif
