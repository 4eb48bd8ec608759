#include "run/secrets.h"

#include "base/file.h"
#include "platform/system.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    SHORTEST_SECRET = 6, // a value such as "1" or "false" is a switch
};

// `entry` is NAME=VALUE. The word must end the name or a part of it, as in SYSTEM_ACCESSTOKEN.
static bool is_secret(const char *entry, size_t name_length)
{
    static const char *const words[] = {
        "TOKEN", "SECRET", "PASSWORD", "PASSWD", "CREDENTIAL",      "CREDENTIALS",
        "_KEY",  "APIKEY", "_PAT",     "_SAS",   "CONNECTIONSTRING"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        size_t length = strlen(words[i]);
        for (size_t end = length; end <= name_length; end++) {
            if (!isalpha((unsigned char)entry[end]) &&
                strncasecmp(entry + end - length, words[i], length) == 0)
                return true;
        }
    }
    return false;
}

struct masker {
    struct document *document;
    string_array secrets;
};

static void mask(const struct masker *masker, const char **text)
{
    for (size_t i = 0; *text && i < masker->secrets.count; i++) {
        const char *secret = masker->secrets.items[i];
        const char *rest = *text;
        struct text masked = {0};
        for (const char *found; (found = strstr(rest, secret)); rest = found + strlen(secret))
            text_format(&masked, "%.*s" SECRETS_MASK, (int)(found - rest), rest);
        if (rest == *text)
            continue;
        text_append(&masked, rest);
        *text = document_copy_text(masker->document, text_string(&masked));
        text_free(&masked);
    }
}

static void mask_all(const struct masker *masker, const struct names *texts)
{
    for (size_t i = 0; i < texts->count; i++)
        mask(masker, &texts->items[i]);
}

static void mask_row(const struct masker *masker, struct row *row)
{
    mask(masker, &row->rerun);
    mask(masker, &row->result.reason);
    ARRAY_FOR_EACH(struct failure, failure, &row->result.failures) {
        mask(masker, &failure->expected);
        mask(masker, &failure->actual);
        mask(masker, &failure->detail);
        for (size_t j = 0; j < FAILURE_MOST_VALUES; j++)
            mask(masker, &failure->values[j].text);
    }
}

bool secrets_list(string_array *secrets)
{
    for (char *const *entry = system_environment(); *entry; entry++) {
        const char *equals = strchr(*entry, '=');
        if (equals && strlen(equals + 1) >= SHORTEST_SECRET &&
            is_secret(*entry, (size_t)(equals - *entry)) && !ARRAY_PUSH(secrets, equals + 1))
            return false;
    }
    return true;
}

void secrets_mask(struct document *document)
{
    struct masker masker = {.document = document};
    document->is_out_of_memory |= !secrets_list(&masker.secrets);
    mask_all(&masker, &document->settings);
    for (size_t i = 0; i < document->target_count; i++) {
        mask_all(&masker, &document->targets[i].command);
        mask_all(&masker, &document->targets[i].settings);
        mask(&masker, &document->targets[i].error);
    }
    for (size_t i = 0; i < document->rows.count; i++)
        mask_row(&masker, &document->rows.items[i]);
    free(masker.secrets.items);
}
