// Opens goldens of earlier formats. A golden orders its threads by their text, so its lines cannot
// be rewritten one by one. The run is written in the golden's own format instead.
#include "golden/golden.h"

// Format 1 has the name that a field was first released with, and the number of an enum that had no
// names then. The catalogue marks both.
static void as_in_format_1(struct nettrace_field *field)
{
    if (field->former_name)
        field->name = field->former_name;
    if (field->role == NETTRACE_ROLE_NUMBER)
        field->names = NULL;
}

void golden_match_format(const struct golden *golden, struct normalise_options *options)
{
    options->rewrite_field = golden->format == 1 ? as_in_format_1 : NULL;
}
