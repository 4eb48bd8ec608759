// What data.c shares with data_matrices.c.
#ifndef EXPLORE_DATA_LOADER_H
#define EXPLORE_DATA_LOADER_H

#include "explore/data.h"

struct data_loader {
    struct explore_data *data;
    const struct suite *shipped;
    struct loader loader;
    const char *folder;
};

bool data_add_feature(struct explore_data *data, struct feature feature, bool is_circumstance,
                      const struct node *place, struct error *error);
// Each pattern must select a case by itself, or a mistyped one would go unnoticed.
bool data_expect_cases(const struct scenario *scenario, const struct node *patterns,
                       struct error *error);
// Every shipped matrix; or if `selected` has any names or files, just those.
bool data_load_matrices(struct data_loader *loader, const string_array *selected,
                        struct error *error);

#endif
