// The tables of docs/findings.md, which `epconform list findings` prints.
#ifndef CLI_FINDINGS_PAGE_H
#define CLI_FINDINGS_PAGE_H

#include "scenario/suite.h"

// The suite must be the whole shipped one.
bool findings_page_append(const struct definitions *definitions, const struct suite *suite,
                          struct text *out, struct error *error);

#endif
